"""A playbook's reading as it is stored with a version, so that retraining cannot change it."""

from dataclasses import asdict

from players.reader import read_fixed_wordings, read_playbook
from players.turn import Texts
from referee.conditions import Condition
from referee.game import Game
from referee.habits import Habit, Habits, by_identity
from referee.shapes import Json, JsonObject


def reading_to_save(game: Game, playbook: str) -> list[JsonObject]:
    habits = read_playbook(game, playbook).habits.values()
    return [{**asdict(habit), "when": list(map(asdict, habit.when))} for habit in habits]


def saved_habits(game: Game, playbook: str, reading: Json) -> Habits:
    """A version with no reading is from before the learned reader."""
    if reading is None:
        return read_fixed_wordings(game, playbook)
    return by_identity(
        Habit(**{**habit, "when": tuple(Condition(**each) for each in habit["when"])})
        for habit in reading
    )


def habits_of(game: Game, texts: Texts) -> Habits:
    """Of both playbooks. The game's comes last, so that it has the last word."""
    return by_identity(
        habit
        for playbook in (texts.general, texts.playbook)
        for habit in (
            saved_habits(game, playbook, texts.readings[playbook])
            if playbook in texts.readings
            else read_playbook(game, playbook).habits
        ).values()
    )
