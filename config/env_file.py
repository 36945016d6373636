"""Loads the settings file into the environment. No error message quotes a line of it."""

import os
import re
from io import StringIO
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from commands.decoding import decode
from config.environment import stop, text


def load_env_file(usual: Path) -> None:
    """Load `ENV_FILE`, or else the usual file if it is there. The environment overrides it."""
    if named := text("ENV_FILE"):
        _load(Path(named).expanduser())
    # Some people keep a virtual environment in a folder of that name.
    elif os.path.lexists(usual) and not usual.is_dir():
        _load(usual)
    elif os.path.lexists(misnamed := f"{usual}.txt"):
        stop(f"{misnamed} must be named {usual.name}, with no .txt.")


def _load(path: Path) -> None:
    try:
        content = decode(path.read_bytes())
    except OSError as error:
        stop(f"the settings file {path} cannot be read ({error.strerror}).")
    if content is None:
        stop(f"the settings file {path} must be saved as plain text, in UTF-8.")
    values = {}
    # Not `load_dotenv`, which skips a line that it cannot read.
    for line in parse_stream(StringIO(content, newline=None)):
        if fault := _fault_in(line):
            stop(f"line {_number_of(line)} of {path} {fault}.")
        if line.key and line.value is not None:
            values[line.key.upper()] = line.value
    for name, value in values.items():
        try:
            os.environ.setdefault(name, value)
        except UnicodeEncodeError:
            stop(f"{name} holds a character that this machine's locale lacks. Set PYTHONUTF8=1.")


def _fault_in(line: Binding) -> str:
    if line.key is None and not line.error:
        return ""
    if line.value is None or not re.fullmatch("[A-Za-z0-9_]+", line.key or ""):
        return "is not of the form NAME=value"
    if re.search("[\0-\x1f]", line.value):
        return "has a tab, a line break or a backslash in double quotes. Use single quotes"
    if re.fullmatch("[“”‘’].*[“”‘’]", line.value):
        return "has curly quotes around its value. Use straight ones, or none"
    return ""


def _number_of(line: Binding) -> int:
    """Return the line's number. The parser's own is that of the first blank line above it."""
    typed = line.original.string
    return line.original.line + typed.removesuffix(typed.lstrip()).count("\n")
