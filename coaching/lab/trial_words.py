"""A trial's verdict and gap in words."""

from coaching.experiment.judgement import Gap, Judgement
from coaching.experiment.scores import Measure
from coaching.models import Job


def gap_in_words(gap: Gap, measure: Measure, a: int, b: int) -> str:
    """Describe how version number `a` stands against version number `b`."""

    def size(value: float) -> str:
        return f"{abs(value):.1f}" if measure == "points" else f"{abs(value) * 100:.0f}"

    def amount(value: float) -> str:
        return f"{size(value)} {'fewer' if value < 0 else 'more'}"

    unit = "points a match" if measure == "points" else "wins in 100 matches"
    is_level = size(gap.estimate) == size(0)
    compared = f"as many {unit} as" if is_level else f"{amount(gap.estimate)} {unit} than"
    return (
        f"Version {a} gets about {compared} version {b}. "
        f"The true figure is likely between {amount(gap.low)} and {amount(gap.high)}."
    )


def verdict_in_words(job: Job, judgement: Judgement, a: int) -> str:
    if judgement.verdict != "unclear":
        return f"Version {a} is {'better' if judgement.verdict == 'a' else 'worse'}"
    if job.is_running:
        return "Can’t tell yet"
    return "No clear difference" if job.status == Job.Status.DONE else "No verdict"
