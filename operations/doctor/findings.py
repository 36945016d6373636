from dataclasses import dataclass
from enum import StrEnum


class Grade(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    part: str
    grade: Grade
    sentence: str

    def __str__(self) -> str:
        return f"{self.grade:<6}{self.part:<10}{self.sentence}"
