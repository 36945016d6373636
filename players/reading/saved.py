"""A playbook's reading as it is stored with a version, so that retraining cannot change it."""

from dataclasses import asdict

from players.reader import read_playbook
from players.reading.first_reader import read_fixed_wordings
from players.turn import Texts
from referee.bots.conditions import Condition
from referee.bots.tactics import Tactic, Tactics, by_identity
from referee.game import Game
from referee.shapes import Json, JsonObject


def reading_to_save(game: Game, playbook: str) -> list[JsonObject]:
    tactics = read_playbook(game, playbook).tactics.values()
    return [{**asdict(tactic), "when": list(map(asdict, tactic.when))} for tactic in tactics]


def saved_tactics(game: Game, playbook: str, reading: Json) -> Tactics:
    """Return a version's stored tactics. One with no reading is from before the learned reader."""
    if reading is None:
        return read_fixed_wordings(game, playbook)
    return by_identity(
        Tactic(**{**tactic, "when": tuple(Condition(**each) for each in tactic["when"])})
        for tactic in reading
    )


def tactics_of(game: Game, texts: Texts) -> Tactics:
    """Return the tactics of both playbooks. The game's come last, and so have the last word."""
    return by_identity(
        tactic
        for playbook in (texts.general, texts.playbook)
        for tactic in (
            saved_tactics(game, playbook, texts.readings[playbook])
            if playbook in texts.readings
            else read_playbook(game, playbook).tactics
        ).values()
    )
