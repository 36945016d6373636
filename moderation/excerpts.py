"""The marked words of a text, with a little of what stands around them."""

from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from moderation.rules import Finding, Kind, mask

CONTEXT = 40
LONGEST_MARK = 500


@dataclass(frozen=True)
class Excerpt:
    before: str
    marked: str
    after: str

    @classmethod
    def of(cls, text: str, start: int, end: int) -> "Excerpt":
        end = min(end, start + LONGEST_MARK)
        return cls(
            text[max(0, start - CONTEXT) : start], text[start:end], text[end : end + CONTEXT]
        )

    @classmethod
    def masked(cls, text: str, finding: Finding) -> "Excerpt":
        # The whole text, since the words around a number are what show it to be personal.
        text = mask(text)
        if finding.kind == Kind.PERSONAL_DATA:
            # The model finds personal data that the rules' mask does not know.
            text = blanked(text, finding)
        return cls.of(text, finding.start, finding.end)


def blanked(text: str, finding: Finding) -> str:
    return text[: finding.start] + "•" * (finding.end - finding.start) + text[finding.end :]


def digest_of(*parts: str) -> str:
    """Return a keyed hash, since a plain hash of a phone number can be reversed by brute force."""
    return salted_hmac("screening", "\0".join(parts), algorithm="sha256").hexdigest()


def marked_digest(text: str, finding: Finding) -> str:
    return digest_of(" ".join(text[finding.start : finding.end].casefold().split()))
