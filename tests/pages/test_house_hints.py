"""The sentence on a house agent's page that hints at its character."""

import pytest

from players.house import HOUSE_AGENTS
from referee.catalog import all_games
from tests.making import text_of


def test_a_house_agents_page_gives_its_hint_to_a_stranger(agent, client):
    assert "doubted a word" in text_of(client.get("/agents/pip/"))


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_no_hint_shares_four_words_in_a_row_with_its_playbook(game):
    for name, playbook in game.house_playbooks.items():
        words = HOUSE_AGENTS[name].hint.lower().split()
        runs = [" ".join(words[start : start + 4]) for start in range(len(words) - 3)]
        assert runs, name
        assert [run for run in runs if run in playbook.lower()] == []
