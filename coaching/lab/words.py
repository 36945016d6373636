"""What each step of a test found, in a sentence."""

from collections import Counter

from coaching.experiment.judgement import Gap, Judgement
from coaching.experiment.repeats import Difference
from coaching.experiment.scores import Measure
from coaching.lab.change import Change
from coaching.lab.trials import Trial
from coaching.models import Job
from referee.phrases import counted, listed


def summary_of(job: Job) -> str:
    """Return the trial's verdict, or else what became of the moves."""
    if job.kind == Job.Kind.TRIAL:
        trial = Trial.of(job)
        judgement = trial.judgement()
        verdict = verdict_in_words(job, trial.change, judgement)
        return f"{verdict}, after {counted(judgement.pairs, 'pair')}." if judgement.pairs else ""
    return moves_in_words(job)


def moves_in_words(job: Job) -> str:
    if not (moves := job.result.get("moves")):
        return ""
    found = Counter(each["difference"] for each in moves)
    nouns = {Difference.MOVE: "move", Difference.CLAIM: "claim"}
    if job.is_on_practice_engine:
        nouns[Difference.WORDS] = "message"
    changed = [counted(found[kind], noun) for kind, noun in nouns.items() if found[kind]]
    return f"In {counted(len(moves), 'position')}, {listed(changed, 'no move')} changed."


def verdict_in_words(job: Job, change: Change, judgement: Judgement) -> str:
    if judgement.verdict != "unclear":
        return f"{change.new_name} is {'better' if judgement.verdict == 'a' else 'worse'}"
    if job.is_running:
        return "Can’t tell yet"
    return "No clear difference" if job.status == Job.Status.DONE else "No verdict"


def gap_in_words(change: Change, gap: Gap, measure: Measure) -> str:
    if not change.game.has_winner:
        return _share_gap_in_words(change, gap.in_shares())

    def size(value: float) -> str:
        return f"{abs(value):.1f}" if measure == "points" else f"{abs(value) * 100:.0f}"

    def amount(value: float) -> str:
        return f"{size(value)} {'fewer' if value < 0 and size(value) != size(0) else 'more'}"

    unit = "points a match" if measure == "points" else "wins in 100 matches"
    is_level = size(gap.estimate) == size(0)
    compared = f"as many {unit} as" if is_level else f"{amount(gap.estimate)} {unit} than"
    return (
        f"{change.new_name} gets about {compared} {change.old_name}. "
        f"The true figure is likely between {amount(gap.low)} and {amount(gap.high)}."
    )


def _share_gap_in_words(change: Change, gap: Gap) -> str:
    def amount(value: float) -> str:
        size = round(100 * value)
        return f"{abs(size)} {'lower' if size < 0 else 'higher'}"

    size = round(100 * gap.estimate)
    way = f"{counted(abs(size), 'percentage point')} {'lower' if size < 0 else 'higher'} than"
    return (
        f"The mean share with {change.new_name} is about {way if size else 'the same as'} with "
        f"{change.old_name}. "
        f"The true figure is likely between {amount(gap.low)} and {amount(gap.high)}."
    )
