"""Released names, which now live in `privacy`."""

from privacy.deletion import delete_account, forget_agent
from privacy.export import export

__all__ = ["delete_account", "export", "forget_agent"]
