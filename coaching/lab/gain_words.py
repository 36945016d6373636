"""A quick check's estimate in words, as wins in 100 matches."""

from dataclasses import dataclass
from math import ceil, floor

from coaching.experiment.gain import Gain
from coaching.experiment.seating import sides
from coaching.models import Job


@dataclass(frozen=True)
class GainWords:
    verdict: str
    mean: str
    low: str
    high: str
    matches: int


def gain_in_words(job: Job) -> GainWords | None:
    if not job.result.get("gain"):
        return None
    gain = Gain(**job.result["gain"])
    # Rounded outward, and the verdict goes by the range as it is shown.
    low = max(-100, floor(100 * (gain.mean - gain.margin)))
    high = min(100, ceil(100 * (gain.mean + gain.margin)))
    verdict = "Likely better" if low > 0 else "Likely worse" if high < 0 else "No clear difference"
    wins = round(100 * gain.mean)
    mean = f"about {_more(wins)} {'win' if abs(wins) == 1 else 'wins'}"
    matches = gain.seeds * len(sides(job.game.opening(0)))
    return GainWords(
        verdict, mean if wins else "about as many wins", _more(low), _more(high), matches
    )


def _more(wins: int) -> str:
    return f"{abs(wins)} {'fewer' if wins < 0 else 'more'}"
