import logging
import re

SIGN_IN_TOKEN = re.compile(r"(?<=/sign-in/)\w{20,}")


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        # Django logs the path of a request that fails, and this one would sign its reader in.
        return SIGN_IN_TOKEN.sub("[token]", super().format(record))
