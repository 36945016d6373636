"""The cases that are open to every coach."""

import tomllib
from importlib.resources import files

from referee.shapes import Setup

SHIPPED: dict[str, Setup] = {
    key: tomllib.loads(files(__name__).joinpath(f"{key}.toml").read_text("utf-8"))
    for key in ("used-car", "job-offer", "supplier")
}
