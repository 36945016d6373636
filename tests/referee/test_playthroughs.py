"""A change to how a match folds fails here, until the rules' version is raised."""

from dataclasses import replace

import pytest

from deal import GAME as DEAL
from deal.rules import DealRules
from referee.catalog import all_games
from scripts.playthroughs.files import RulesChanged, check, path_of, write_if_missing
from scripts.playthroughs.text import matches_in

FORMATS = [
    pytest.param(game, each, id=each.key)
    for game in all_games()
    for each in game.formats
    if path_of(game, each).parent.exists()
]


@pytest.mark.parametrize(("game", "game_format"), FORMATS)
def test_the_committed_matches_fold_as_they_did(game, game_format):
    path = path_of(game, game_format)
    assert path.exists(), f"Run `python -m scripts.playthroughs` to write {path.name}."
    check(game, path)

    text = path.read_text()
    matches = list(matches_in(game, text))
    assert len(matches) == text.count("\nend") > 0
    # Case's first format draws the setup of one of the others.
    for match in matches:
        drawn = game.opening(match.seed, game_format).setup
        assert game.format_of(match.setup) == game.format_of(drawn)


class SecretEvents(DealRules):
    def step(self, state, moves, chance):
        state, events = super().step(state, moves, chance)
        return state, [replace(event, audience=(0,)) for event in events]


class NoAccepting(DealRules):
    def asks(self, state):
        return {
            seat: replace(ask, actions={k: v for k, v in ask.actions.items() if k != "accept"})
            for seat, ask in super().asks(state).items()
        }


@pytest.mark.parametrize(("rules", "shown"), [(SecretEvents, "seen by 0"), (NoAccepting, "accept")])
def test_changed_rules_are_refused_until_their_version_is_raised(tmp_path, rules, shown):
    (game_format,) = DEAL.formats
    committed, path = path_of(DEAL, game_format).read_text(), path_of(DEAL, game_format, tmp_path)
    path.parent.mkdir(parents=True)
    path.write_text(committed)
    changed = replace(DEAL, rules=rules())

    with pytest.raises(RulesChanged, match=f"(?s)raise the rules' version.*{shown}"):
        write_if_missing(changed, game_format, tmp_path)

    changed.rules.version += 1
    assert write_if_missing(changed, game_format, tmp_path)
    assert not write_if_missing(changed, game_format, tmp_path)
    assert path.read_text() == committed
    assert len(list(path.parent.iterdir())) == 2
