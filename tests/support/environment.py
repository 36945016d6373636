"""An environment for Sideline that holds none of the developer's settings."""

import os
import re
from pathlib import Path

import django

ROOT = Path(__file__).resolve().parents[2]
SETTING_NAMES = re.findall(r"^# ([A-Z_]+)=", (ROOT / ".env.example").read_text(), re.MULTILINE)


def environment(data_dir: Path, **settings: str) -> dict[str, str]:
    inherited = {k: v for k, v in os.environ.items() if k not in SETTING_NAMES}
    own = {"DJANGO_SETTINGS_MODULE": "config.settings", "ENV_FILE": os.devnull}
    return inherited | own | {"DATA_DIR": str(data_dir), "HOUSE_MATCHES_A_DAY": "0"} | settings


def set_up_django(data_dir: Path, **settings: str) -> None:
    """In this process, and for those that it starts."""
    own = environment(data_dir, **settings)
    os.environ.clear()
    os.environ.update(own)
    django.setup()
