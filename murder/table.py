"""The released names of `murder.state`."""

from murder.state import CITIZENS, CYCLE_LIMIT, DRAW, MURDERERS, TURNS_OF_TALK
from murder.state import MurderState as Table

__all__ = ["CITIZENS", "CYCLE_LIMIT", "DRAW", "MURDERERS", "TURNS_OF_TALK", "Table"]
