"""What a bot says by day, in any game with hidden roles."""

from typing import NamedTuple

from referee.chance import Chance
from referee.hidden_roles.bot.arguments import answer, invent, is_challenged, point_out
from referee.hidden_roles.bot.choices import Suspect, TableBot
from referee.shapes import Seat

# A voice's accusation may be to the player or about them, so no reason has "you" or "they".
PUBLIC_REASONS = {
    "avenge": ("The last victim thought so too.", "Our missing friend had the same doubts."),
    "voting_record": ("That vote against one of our own told me plenty.", "The votes say so."),
    "watch_quiet": ("Naming nobody is a fine disguise.", "A turn to speak, and not one name."),
    "follow": ("I am not alone in that.", "Others see it too."),
    "found": ("I have my reasons.", "That is more than a guess."),
    "false_claim": ("That {investigator} story is false.", "That check was made up."),
    "believe": ("We have a {investigator}'s word for it.", "I believe the {investigator}."),
    "shielded": ("Not one vote against the culprit we caught!",),
    "own_story": ("I stand by what I said.",),
    "echo": ("The case convinces me.", "I agree with what was said."),
    "accuser": ("Blaming me was the giveaway.",),
    "voted_for_me": ("I remember that vote against me.",),
    "loudest": ("All that noise is a smokescreen.",),
    "least_accused": ("Nobody has had an easier ride.",),
    "first_accuser": ("The first to point has most to gain.",),
    "first_speaker": ("Why the hurry to speak first?",),
    "follower": ("Echoing others is a fine disguise.",),
    "defender": ("Why shield another player?",),
    "most_wrong": ("So many fingers at the wrong people.",),
    "skipper": ("Ducking a vote is telling.",),
    "inconsistent": ("First one name, then another.",),
    "contradiction": ("That story has holes in it.", "Words and deeds should match."),
    "slander": ("The record does not back that charge.",),
}
SAME_REASON = {
    "victims_suspect": "avenge",
    "wrong_voter": "voting_record",
    "quietest": "watch_quiet",
    "most_accused": "follow",
    "finding": "found",
    "latest": "echo",
}
QUESTIONS = (
    "Whom do the rest of you suspect?",
    "What do the rest of you think?",
    "What have you seen?",
)
FINDINGS = (
    "I looked into {name}, who is {culprit}.",
    "{name} is {culprit}. Vote with me.",
    "My check on {name} came back guilty.",
    "I am certain that it is {name}.",
    "I know that {name} is {culprit}.",
    "Vote for {name}. I have checked.",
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
    reason: str = ""
    """The kind of clue behind an accusation."""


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
        # A charge is reason enough.
        if not bot.heard().charged:
            reasons = PUBLIC_REASONS.get(SAME_REASON.get(stance.reason, stance.reason), ())
            speech.if_unheard([bot.scene.roles.worded(line) for line in reasons])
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
                if not bot.heard().is_claim:
                    speech.one_of([f"I am the {scene.roles.investigator}."])
                speech.one_of(FINDINGS, name=bot.name(one.seat), culprit=words.culprit)
                return Stance("announce", one.seat, bot.thought(one))
            case "quiet", _:
                speech.follow(tactic)
                return hedge(bot)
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
        _accuse(bot, suspect) if suspect and (dares or is_found or is_singled_out) else hedge(bot)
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
    return Stance("defend", seat, think)


def _accuse(bot: TableBot, suspect: Suspect) -> Stance:
    bot.speech.follow(suspect.tactic)
    bot.speech.line("accuse", name=bot.name(suspect.seat))
    return Stance("accuse", suspect.seat, bot.thought(suspect), suspect.reason)


def hedge(bot: TableBot) -> Stance:
    """Name nobody. A bot that has just answered for itself has said enough."""
    scene = bot.scene
    if not bot.speech.text:
        idle = "rest" if scene.pick_of(scene.seat) else "hedge"
        bot.speech.line("deny" if is_challenged(scene) else idle)
    return Stance("hedge", None, "I will lie low.")
