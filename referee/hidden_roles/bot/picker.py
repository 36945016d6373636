"""The sentences that the editor offers in every game with hidden roles, marked up."""

from referee.hidden_roles.bot.roles import RoleSet

VOTING = (
    "[Never|not] [skip a vote|skip].",
    "[Skip the vote|skip] [on day 1|time=].",
    "[Skip the vote|skip] [when I am unsure|unsure].",
    "[Never|not] [skip|skip] [when 4 or fewer players are left|alive<=].",
    "[Lean towards whoever the table accuses most|follow].",
    "[Go against the crowd|contrarian].",
    "[Vote for|vote] [whoever voted against me|voted_for_me].",
    "[Never|not] [vote for|vote] [Juniper|named].",
    "[Vote with|follow] [the player who makes the most sense|sharpest].",
    "[Do not|not] [follow|follow] [the loudest player|loudest].",
    "[Vote for|vote] [a random player|random].",
)
SUSPECTING = (
    "[Suspect|suspect] [the quietest player|quietest].",
    "[Suspect|suspect] [whoever the last victim accused|victims_suspect].",
    "[Suspect|suspect] [anyone who voted against an innocent player|wrong_voter].",
    "[Suspect|suspect] [whoever has been wrong most often|most_wrong].",
    "[Suspect|suspect] [anyone who skips a vote|skipper].",
    "[Suspect|suspect] [anyone who says one name and votes for another|inconsistent].",
    "[Suspect|suspect] [anyone who only repeats what others say|follower].",
    "[Suspect|suspect] [anyone who defends another player|defender].",
    "[Suspect|suspect] [the first player to accuse anyone|first_accuser].",
    "[Trust|trust] [whoever defends me|ally].",
    "[Trust|trust] [the first player to speak|first_speaker].",
)
TALKING = (
    "[Name a suspect whenever I speak|accuse].",
    "[Lie low|quiet] [on day 1|time=].",
    "[If someone accuses me|accuser], [accuse them back|accuse].",
    "[If I am about to be voted out|in_danger], [insist that I am innocent|deny].",
    "[Defend|defend] [the most accused player|most_accused].",
    "[Never|not] [defend|defend] [Vesper|named].",
    "[Ask the others whom they suspect|question].",
    "[Tell everyone my role|claim].",
    "[Keep my role secret|conceal].",
    "[Answer an accusation with a reason|explain].",
    "[Point out contradictions|expose].",
    "[Stand up for anyone accused without a reason|stand_up].",
    '[Say|say] "Nothing gets past me."',
)
LISTENING = (
    "[Take people at their word|credulous].",
    "[Go with the latest argument|impressionable].",
    "[Back down when someone threatens me|timid].",
    "[Trust a player until their votes contradict their words|trusting].",
    "[Judge by the record, not by words|literal].",
    "[Expect a bluff|sceptical].",
)


def as_culprit(role: str, verb: str) -> tuple[str, ...]:
    return (
        f"[As {role}|culprit], [{verb}|kill] [whoever accuses me|accuser].",
        f"[As {role}|culprit], [{verb}|kill] [the most trusted player|least_accused].",
        f"[As {role}|culprit], [never|not] [{verb}|kill] [the most accused player|most_accused].",
        f"[As {role}|culprit], [make up evidence when I have none|fabricate].",
    )


def with_investigator(roles: RoleSet, culprit: str) -> tuple[str, ...]:
    """Return the sentences about findings and claims. `culprit` completes "As ..."."""
    role, bystander, protector = roles.investigator, roles.bystander, roles.protector
    return (
        f"[As the {role}|{role}], [investigate|investigate] [my main suspect|top_suspect].",
        "[Investigate|investigate] [someone I have not checked yet|unchecked].",
        "[Never|not] [investigate|investigate] [the quietest player|quietest].",
        f"[As the {role}|{role}], [announce any culprit that I find|announce].",
        "[Vote for|vote] [anyone I have found guilty|found].",
        "[Defend|defend] [anyone I have cleared|cleared].",
        f"[As a {bystander}|{bystander}], [believe|follow] "
        f"[whoever claims to be the {role}|claimant].",
        f"[As the {protector}|{protector}], [protect|protect] [myself|self].",
        f"[As the {protector}|{protector}], [never|not] [protect|protect] [myself|self].",
        f"[As {culprit}|culprit], [claim to be the {role}|pose].",
        f"[As {culprit}|culprit], [never|not] [claim to be the {role}|pose].",
        "[Vote with|follow] [my partner|partner].",
        "[If my partner is accused|partner_accused], [lie low|quiet].",
    )
