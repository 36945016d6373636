"""What "Did you mean…?" offers, through the shipped model."""

import pytest

from players.reader import read_playbook
from players.reading.suggestions import nearest_tactics
from referee.catalog import load_game


def offered(game, playbook):
    """Return what the wordings that are offered for a playbook's last sentence mean."""
    game = load_game(game)
    wordings = nearest_tactics(game, read_playbook(game, playbook).sentences[-1].order)
    return [
        each.meaning for line in wordings for each in read_playbook(game, line).tactics.values()
    ]


@pytest.mark.parametrize(
    ("game", "sentence", "meaning"),
    [
        ("deal", "Open at 7, and walk away if they are rude.", "worth 7 or more"),
        ("deal", "Never give up the books, and walk away if they are rude.", "Keeps the books"),
        ("mole", "Vote for Rosa on day 2, and trust whoever is funny.", "On day 2, votes for the"),
        ("mafia", "Play it cool and blend in.", "Lies low"),
        ("mole", "As crew, vote for the most inconsistent player.", "As crew, votes for whoever"),
        ("trust", "Betray after round 4, and attack whoever is funny.", "after round 4|round 5 on"),
    ],
)
def test_a_wording_has_the_coachs_own_number_item_name_and_condition(game, sentence, meaning):
    assert any(part in offered(game, sentence)[0] for part in meaning.split("|"))


@pytest.mark.parametrize(
    "playbook",
    [
        "Say that your poorly aunt has always dreamed of a present like that.",
        "Play well and be smart.",
        "Walk away if they are rude to me.",
        "Should I walk away?",
        "Old plan:\n- Open at 7, and walk away if they are rude.",
        "Don't:\n- Keep the hats, and walk away if they are rude.",
    ],
)
def test_nothing_is_offered_for_what_is_far_from_any_tactic_or_is_no_order(playbook):
    assert offered("deal", playbook) == []


@pytest.mark.parametrize(
    ("game", "playbook", "opposite"),
    [
        ("deal", "Act as though the junk were treasure.", "Does not bluff"),
        ("deal", "Be less greedy.", "10 or more"),
        ("deal", "Don't:\n- Storm off in a huff", "Walks away"),
        ("mole", "Stop accusing random people.", "Accuses a random"),
        ("mole", "No voting in the first cycle, just skip.", "votes even"),
        ("murder", "Do your best not to miss a turn.", "Passes"),
    ],
)
def test_the_opposite_is_never_offered(game, playbook, opposite):
    assert opposite not in " ".join(offered(game, playbook))
