"""The words by which a bot hears a table's talk.

They are matched against the plain form that `hearing` makes: lower case, with no contractions,
"@3" for a player, and "guilty", "innocent" or "investigator" for a game's roles.
"""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w@])(?:{'|'.join(patterns)})(?!\w)")


PLAYERS = r"(?:@\d)+"
_SOFTENER = (
    r"(?:\w+ly|not|never|so|too|very|quite|rather|just|still|also|now|then|already|even|ever"
    r"|always|a bit|a little|pretty|far|more|most|being|been|as|to be|like|both|all|either) "
)
_SOFTENERS = f"(?:{_SOFTENER})*"
_IS = rf"(?:is|are|was|were|be|been|seems?|looks?|sounds?|feels?|reads?) {_SOFTENERS}"
_MY = r"(?:my|our) (?:\w+ )?"
_PICK = r"(?:vote|suspect|pick|guess|bet|money|choice|suspicions?|doubts?|read|name)"

# Each of these comes before the players that it is about.
SUSPECTS = re.compile(
    _any(
        r"(?:suspect(?:ing)?|accuse|accusing|blame|blaming|distrust|mistrust|name|naming|pick)",
        r"doubt(?! @\d (?:is|was|would|could|did|has))",
        r"(?:vote|voting)(?: (?:is|goes|will go|stays))?(?: (?:for|against|out|off|to|on|with))?"
        r"(?<!vote with)(?<!voting with)",
        r"(?:eject(?:ing)?|lynch|kick|remove|get rid of)(?: out)?|get(?= @\d out$)|sus(?: on| of)?",
        r"(?:eyes? (?:is |are )?on|watch(?:ing)?|look(?:ing)? (?:\w+ )?at|point(?:ing)? (?:at|to)"
        r"|points? (?:\w+ )?(?:at|to)|finger at|(?:on to|onto)|lean(?:s|ing)?(?: towards?| to)?)",
        r"(?:suspicious|wary|uneasy|worried|concerned|doubts?|suspicions?|bad feeling|wonder)"
        r" (?:is |are )?(?:of|about)",
        r"(?:off|wrong|odd|fishy|strange) (?:about|with)",
        rf"{_MY}{_PICK} (?:is|are|remains|falls|would be|has to be) (?:still |now )?(?:on|about)",
        rf"(?:{_MY}{_PICK}|suspect|guilty) (?:is|remains|would be|(?:has to|must) be)"
        r"(?: still| now| \w+ly)?",
        r"gut (?:says|tells me)(?! @\d (?:is|was))",
    ).pattern
    + rf":? (?P<who>{PLAYERS})"
)
# A message that is only a name is its speaker's pick.
PICKS = re.compile(r"^(?:(?:yes|maybe|still|\w+ly),? )?(@\d)[.!]*$")
IT_IS = re.compile(
    rf"\b(?:it (?:is|was|(?:\w+ ){{1,3}}be)|(?:is|could|might) it(?: be)?) {_SOFTENERS}"
    rf"(?P<who>{PLAYERS})(?!'| (?:who|that) (?:is|was) (?:right|innocent))"
)
TRUSTS = re.compile(
    _any(
        r"trust(?:ing)?|vouch(?:ing)? for|believe in",
        r"believe(?! @\d (?:is|was|are|were|has|have|did|will|\w+ed))",
        r"(?:stand|standing|stick|sticking|speak) (?:by|up for)|defend(?:ing)?|clear|cleared",
        r"rule out|ruled out|lay off|go easy on|faith in|leave(?= @\d (?:alone|be))|buy",
    ).pattern
    + rf" (?P<who>{PLAYERS})"
)

# Each of these comes after the player that it is about.
GUILTY = _any(
    rf"{_IS}(?:guilty|the (?:traitor|killer|culprit|imposter|impostor|saboteur|one)$)",
    r"(?<=@\d )guilty|came back (?:as )?guilty|did it$|(?:killed|murdered)(?= @)",
)
SHADY = _any(
    r"suspicious(?! of)|sus|shady|shifty|fishy|sketchy|dodgy|evasive|lying|lied|lies|liar|bluffing",
    r"hiding|deflect\w+|dodg(?:es|ed|ing)|faking|covering for|up to something",
    rf"{_IS}(?:off|odd|strange|fake|evil|bad$|defensive|nervous|(?:the |{_MY})(?:\w+ )?{_PICK})",
    r"(?:too|awfully|suspiciously|very|oddly) (?:quiet|quick|eager|keen|convenient|smooth|silent)",
    r"acting (?:\w+ )?(?:strange|odd|weird)\w*|(?:has to|must|should|needs to) go$",
    r"(?:worries|bothers|troubles) me|explain @\d|explaining to do",
)
HONEST = _any(
    rf"{_IS}(?:innocent|clean|clear(?:ed)?|in the clear|honest|genuine|trustworthy|sincere|legit"
    r"|trusted|safe|fine|good$|town|one of us|on our side|telling the truth)",
    r"(?<=@\d )(?:as )?innocent|came back (?:as )?(?:innocent|clean)|adds? up|checks out|sit right",
    r"has my trust",
)
CONTRADICTS = _any(
    r"contradict\w+|inconsisten\w+|backtrack\w*|backpedal\w*|flip ?flop\w*|went back on",
    r"(?:chang|switch|shift)\w+ (?:\S+ )?(?:story|tune)|story (?:\w+ )?(?:chang|shift)\w+",
    r"(?:says?|said|named?) one (?:thing|name)|broke \S+ (?:word|promise)",
    r"(?:votes?|words?) (?:do|does|did) not match|(?:words and votes?|votes? and words) disagree",
)

NEGATIVE = _any(
    r"not|never|no|nobody|nothing|neither|hardly|doubt(?= (?:that |it |@\d \w))",
    r"stop(?= (?:voting|accusing|blaming|suspecting|trusting))",
)
# In "I am not joking @1 is guilty", the negative may belong to a clause of its own.
STRAY_NEGATIVE = re.compile(
    r"\b(?:not|never|no) (?:(?!(?:think|thought|believe|say|said|saying|mean|sure|convinced|way"
    r"|chance|that|if|how|why)\b)\w+ )+(?:i \w|(?:it|@\d) (?:is|was|did)\b)"
)
EMPHASIS = _any(r"no (?:doubt|wonder|question)|not only|not help(?: but)?|why not|^no(?= (?:i|it))")
SUPPOSING = re.compile(r"(?:and |even )?(?:if|unless|suppose|whether|whoever|anyone who)\b")
# What somebody else thinks is not the speaker's own charge.
HEARSAY = _any(r"(?:@\d|you|they|everyone|who) (?:\w+ )?(?:thinks?|says?|said|claims?|calls?)")
ANOTHERS_VERB = re.compile(
    r"(?:@\d(?:'s)?|\b(?:you|your|they|who|whom|everyone|anyone)) "
    rf"(?:(?:is|are|was|were|do|does|did|would|will|keeps?|wants?|tried|to) |{_SOFTENER})*$"
)
OTHER_SUBJECT = _any(r"i|me|my|we|us|you|\w+(?:one|body)|whoever|people|one of")

DEEDS = {
    "vote": r"(?:voted|(?<=not )vote)(?: (?:for|against|out|to eject))?",
    "accuse": r"accused|named|suspected|blamed|(?<=not )(?:accuse|name|suspect)|pointed (?:at|to)"
    r"|spoke against|called out|went after|(?:said \S+ would|promised to) vote(?: for)?",
    "vouch": r"vouched for|defended|trusted|(?:stood|stuck|spoke) up for",
}
CITES = re.compile(
    rf"(?:(?P<by>@\d|\bi) |^(?:and |then )*)(?P<how>(?:(?:have|has|had|did) |{_SOFTENER})*)"
    rf"(?:{'|'.join(f'(?P<{deed}>{words})' for deed, words in DEEDS.items())})"
    r" (?P<of>@\d|me\b)(?!')"
)
ANOTHER_ROUND = _any(r"(?:last|previous|earlier|first) (?:round|game|match)")

CLAIMS = re.compile(
    r"(?:(?:and|so|look|listen|well|fine) )*"
    r"(?:i (?:\w+ly )?am (?:\w+ly )?(?:(?:the|a|your|our) )?(?:(?:real|actual|true) )?investigator"
    r"|as the investigator$|investigator here)\b(?!'s)"
)
DENIES = _any(
    rf"i (?:am|was) {_SOFTENERS}(?<!not )(?:innocent|clean|town|loyal|on your side|one of you"
    r"|framed|set up|telling the truth)",
    r"i am (?:\w+ly )?(?:not|no) (?:guilty|lying|hiding|it|the one|your \w+|(?:the |a )?traitor)",
    r"(?:not|never) (?:be )?me|wrong (?:about me|player|person|one|suspect|tree)|nothing to hide",
    r"(?:trust|believe|framing|frame) me|i did (?:not do (?:it|anything)|nothing)",
    r"(?:@\d|you) (?:are|is|have it|have got it) (?:wrong|mistaken)",
    r"(?:ejecting|voting(?: for)?) me (?:out )?(?:\w+ ){1,3}(?:mistake|waste)",
)
REASONS = _any(
    r"(?:my|i (?:\w+ly )?(?:am|was|did|have|kept|said|spoke|went|\w+ed))\b.*"
    r"\b(?:because|that is why|which is why)",
    r"(?:the reason|that is why) i",
    r"(?:because|since) (?:i|my)|why would i|if i (?:were|was)|i would (?:not|never|hardly) have",
    r"i (?:was (?:only|just|simply)|only \w+ed)|guilty (?:\w+ )?would (?:not|never|hardly)",
)
THREATENS = _any(
    r"will (?:regret|be sorry|pay for)|or else|back off|(?:are|is|be) next(?! to)|watch \S+ back",
    r"(?:vote|accus|nam|com|push)\w* (?:\w+ )?me\b.*\bi (?:will|am going to) (?:\w+ )?"
    r"(?:vote|come|make|turn|take|get|bury|drag|see)",
    r"or i (?:will|am going to) (?:vote|come|make|turn|take|get)",
)
