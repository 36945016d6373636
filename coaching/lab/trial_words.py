from coaching.experiment.judgement import Gap
from coaching.experiment.scores import Measure


def gap_in_words(gap: Gap, measure: Measure, a: int, b: int) -> str:
    """How version `a` stands against version `b`, by their numbers."""

    def amount(value: float) -> str:
        size = f"{abs(value) * 100:.0f}" if measure == "wins" else f"{abs(value):.1f}"
        return f"{size} {'fewer' if value < 0 else 'more'}"

    unit = "wins in 100 matches" if measure == "wins" else "points a match"
    return (
        f"Version {a} gets about {amount(gap.estimate)} {unit} than version {b}. "
        f"The true figure is likely between {amount(gap.low)} and {amount(gap.high)}."
    )
