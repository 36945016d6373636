import sqlite3
from contextlib import closing

from tests.processes import Site

SEARCHED_FOR = "Reader"
POSTPONE = f"""
CREATE TRIGGER postpone_on_{{event}} AFTER {{event}} ON coaching_linesearch
WHEN NEW.due_at IS NOT NULL
AND (SELECT name FROM agents_agent WHERE id = NEW.agent_id) != '{SEARCHED_FOR}'
BEGIN UPDATE coaching_linesearch SET due_at = '2999-01-01' WHERE id = NEW.id; END
"""


class BrowsedSite(Site):
    """A site on which every agent's line search waits, but for the agent named SEARCHED_FOR.

    Each replay that a coach opens asks for a search, which would take a core from later tests.
    """

    def __enter__(self):
        super().__enter__()
        with closing(sqlite3.connect(self.data_dir / "sideline.sqlite3", 60)) as database:
            for event in ("INSERT", "UPDATE"):
                database.execute(POSTPONE.format(event=event))
        return self
