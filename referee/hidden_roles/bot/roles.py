"""What a game calls the parts that the shared bot can play."""

from dataclasses import dataclass

CULPRIT = "culprit"
"""In a tactic, the flag for the guilty role of any game. Other roles are their own flags."""


@dataclass(frozen=True, kw_only=True, eq=False)
class RoleSet:
    """A game's roles and kinds of event. Stored tactics hold the roles, so none is ever renamed."""

    culprit: str
    bystander: str
    """The innocent role that has no power."""
    investigator: str = ""
    """Its findings are events with a field of "is_" and the culprit's role."""
    protector: str = ""
    attack: str
    """The culprit's action at night."""
    death: str
    """The event that announces the night's victim."""

    @property
    def losses(self) -> tuple[str, str]:
        """The kinds of event that put a player out."""
        return self.death, "ejected"

    def flags_of(self, role: str) -> dict[str, bool]:
        """Return each role's flag, and whether it holds for a seat with this role."""
        innocents = filter(None, (self.bystander, self.investigator, self.protector))
        return {CULPRIT: role == self.culprit, **{each: role == each for each in innocents}}

    def worded(self, line: str) -> str:
        """Fill in a line's `{investigator}`, and leave its other slots open."""
        return line.replace("{investigator}", self.investigator)
