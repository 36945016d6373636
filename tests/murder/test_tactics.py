"""Ada is the murderer and Ben the detective. Cleo, Dev and Eli are citizens."""

import pytest

from tests.murder.table import discuss, vote
from tests.murder.test_bot import START, always, does

NIGHT = vote(discuss(START))


@pytest.mark.parametrize(
    ("position", "seat", "rule", "is_wanted"),
    [
        (discuss(START, until=2), 2, "Accuse Dev.", does("accuse", 3)),
        (discuss(START, until=2), 2, "Defend Dev.", does("defend", 3)),
        (discuss(START, until=2), 2, "Pass when I am unsure.", does("pass")),
        (discuss(START, until=1), 1, "As the detective, investigate Eli.", does("investigate", 4)),
        (NIGHT, 0, "As the murderer, kill Cleo.", does("murder", 2)),
        (NIGHT, 1, "Protect Dev.", does("protect", 3)),
    ],
)
def test_a_tactic_changes_the_move(position, seat, rule, is_wanted):
    assert always(position, seat, rule, is_wanted)
    assert not always(position, seat, "", is_wanted)
