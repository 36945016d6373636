"""What a bot says by day, in any game with hidden roles."""

from typing import NamedTuple

from referee.chance import Chance
from referee.hidden_roles.bot.arguments import answer, invent, point_out
from referee.hidden_roles.bot.choices import Suspect, TableBot
from referee.shapes import Seat

# These follow a line in the bot's voice that is too playful to be heard as it is meant.
SUSPICIONS = (
    "I suspect {name}.",
    "My vote goes to {name}.",
    "I do not trust {name}.",
    "My suspect is {name}.",
    "I think it is {name}.",
    "I would vote for {name}.",
)
ASSURANCES = ("I trust {name}.", "I will vouch for {name}.")
PUBLIC_REASONS = {
    "avenge": ("Our missing friend had doubts about them.", "The last victim named them."),
    "voting_record": ("They voted against one of our own.", "Look at how they voted."),
    "watch_quiet": ("They have not pointed at anyone.", "They are far too quiet."),
    "follow": ("The table is leaning that way.", "I am not the only one who thinks so."),
    "hunch": ("It is only a hunch.", "I have no proof yet.", "Call it a feeling."),
    "found": ("I have good reason to be sure.", "This is more than a guess."),
    "false_claim": ("That {investigator} story is false.", "They made that check up."),
    "believe": ("We have a {investigator}'s word for it.", "There is a check on them. Use it."),
    "shielded": ("They would not vote for the one we caught.", "They shielded a guilty player."),
    "own_story": ("I stand by what I said.",),
    "echo": ("The case against them convinces me.", "I agree with what was said."),
    "accuser": ("They came after me for no reason.", "They were quick to blame me."),
    "voted_for_me": ("They tried to vote me out.",),
    "loudest": ("They make too much noise.", "Nobody talks more than they do."),
    "least_accused": ("They have had an easy ride.",),
    "first_accuser": ("They were the first to point.",),
    "first_speaker": ("They were in a hurry to speak.",),
    "follower": ("They only repeat what others say.",),
    "defender": ("They are covering for someone.",),
    "most_wrong": ("They keep pointing at the wrong people.",),
    "skipper": ("They ducked a vote.",),
    "inconsistent": ("They have pointed at more than one of us.",),
    "contradiction": ("You heard what was said about them.", "The record is against them."),
    "slander": ("The record does not show what they claim.",),
}
SAME_REASON = {
    **dict.fromkeys(("partner", "named", "random", "top_suspect", "sharpest"), "hunch"),
    "victims_suspect": "avenge",
    "wrong_voter": "voting_record",
    "quietest": "watch_quiet",
    "most_accused": "follow",
    "finding": "found",
    "latest": "echo",
}
QUESTIONS = ("Whom do the rest of you suspect?", "Who will give me a name?", "What have you seen?")
ANNOUNCEMENTS = (
    "I am the {investigator}. I looked into {name}, who is {culprit}.",
    "I am the {investigator}, and {name} is {culprit}. Vote with me.",
    "I am the {investigator}. My check on {name} came back guilty.",
    "I am the {investigator}, and I am certain that it is {name}.",
)


class Words(NamedTuple):
    """A game's own words for its roles."""

    culprit: str
    """Completes "Ada is ..."."""
    role: str
    """Completes "I am ...", as the bot would tell it."""


class Stance(NamedTuple):
    kind: str
    """One of "accuse", "announce", "defend" and "hedge"."""
    seat: Seat | None
    think: str


def speak(bot: TableBot, chance: Chance, words: Words, *, may_pose: bool) -> Stance:
    """Add a turn's message to the bot's speech, and return the stance that it takes."""
    speech, tactics = bot.speech, bot.tactics
    answer(bot)
    claim = tactics.first("claim")
    if has_claimed := claim and speech.if_new([f"I am {words.role}."]):
        speech.follow(claim)
    stance = _stance(bot, chance, words, may_pose=may_pose)
    # Beside a claim to a role, a second name would pass for a finding.
    if not (has_claimed or stance.kind == "announce" or "quiet" in tactics):
        point_out(bot)
    if stance.kind == "accuse" and stance.seat is not None:
        invent(bot, stance.seat)
    if (question := tactics.first("question")) and speech.if_new(QUESTIONS):
        speech.follow(question)
    speech.quote(tactics)
    return stance


def _stance(bot: TableBot, chance: Chance, words: Words, *, may_pose: bool) -> Stance:
    speech, suspect, scene = bot.speech, bot.suspect, bot.scene
    is_found = suspect is not None and suspect.seat in scene.found
    trusted, abandoned = bot.excluded("trust"), bot.excluded("abandon")
    # A claim to be the investigator outweighs everyday orders with as many conditions.
    for tactic in sorted(
        bot.tactics, key=lambda each: (-len(each.when), each.key not in ("announce", "pose"))
    ):
        seats = bot.players(tactic) if tactic.key in ("accuse", "defend") and tactic.target else []
        seats = [s for s in seats if s not in (trusted if tactic.key == "accuse" else abandoned)]
        match tactic.key, suspect:
            case "announce" | "pose", Suspect() as one if (
                is_found if tactic.key == "announce" else may_pose
            ):
                speech.follow(tactic)
                bot.is_posing = tactic.key == "pose"
                lines = [scene.roles.worded(line) for line in ANNOUNCEMENTS]
                speech.one_of(lines, name=bot.name(one.seat), culprit=words.culprit)
                return Stance("announce", one.seat, bot.thought(one))
            case "quiet", _:
                speech.follow(tactic)
                return _hedge(bot)
            case "defend", _ if seats:
                speech.follow(tactic)
                return defend(bot, seats[0], "I am standing by them.")
            case "stand_up", _ if seats := _accused_for_nothing(bot, abandoned):
                speech.follow(tactic)
                return defend(bot, seats[0], "I have seen nothing against them.")
            case "accuse", _ if seats:
                return _accuse(bot, Suspect(seats[0], tactic.target, tactic))
            case "accuse", Suspect() as one if not tactic.target:
                speech.follow(tactic)
                return _accuse(bot, one)
    is_singled_out = suspect and suspect.tactic and suspect.tactic.target == "named"
    dares = chance.below(4, "nerve") < (1 if scene.is_culprit else 3)
    wronged = [s for s in scene.players("cleared") if s in scene.accused_today.keys() - abandoned]
    if wronged and not is_found:
        return defend(bot, wronged[0], "I cleared them myself.")
    return (
        _accuse(bot, suspect) if suspect and (dares or is_found or is_singled_out) else _hedge(bot)
    )


def _accused_for_nothing(bot: TableBot, abandoned: set[Seat]) -> list[Seat]:
    """Return those with nothing against them but today's accusations. It defends one a day."""
    scene = bot.scene
    if any(each.today and each.by == scene.seat for each in scene.record.defences):
        return []
    accused = (seat for seat, _ in scene.accused_today.most_common() if seat in scene.others)
    return [s for s in accused if s not in abandoned and bot.clues[s].keys() <= {"follow"}]


def defend(bot: TableBot, seat: Seat, think: str) -> Stance:
    bot.speech.line("defend", name=bot.name(seat))
    if seat not in bot.heard().vouched:
        bot.speech.one_of(ASSURANCES, name=bot.name(seat))
    return Stance("defend", seat, think)


def _accuse(bot: TableBot, suspect: Suspect) -> Stance:
    reason = SAME_REASON.get(suspect.reason, suspect.reason)
    bot.speech.follow(suspect.tactic)
    bot.speech.line("accuse", name=bot.name(suspect.seat))
    if suspect.seat not in bot.heard().accused:
        bot.speech.one_of(SUSPICIONS, name=bot.name(suspect.seat))
    lines = PUBLIC_REASONS.get(reason, PUBLIC_REASONS["hunch"])
    bot.speech.if_new([bot.scene.roles.worded(line) for line in lines])
    return Stance("accuse", suspect.seat, bot.thought(suspect))


def _hedge(bot: TableBot) -> Stance:
    bot.speech.line("hedge")
    return Stance("hedge", None, "I will lie low.")
