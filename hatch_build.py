"""Pack each game in the catalog, so that no other list has to name them."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GamesHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads the checkout, and a packed copy would hide it.
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from referee.catalog import GAME_KEYS

        build_data["force_include"] |= {str(Path(self.root, key)): key for key in GAME_KEYS}
