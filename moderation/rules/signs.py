"""The signs of a forgery: who is said to speak, in what voice, and to what end."""

import re
from functools import cached_property

from moderation.rules.authority import (
    AUTHORITY,
    COLON,
    LABEL_END,
    LINE_START,
    NOTICE,
    OFFICE,
    STAFF,
    THE,
    TITLE_END,
)

_PAPERWORK = rf"(?:{NOTICE}|call|verdict|order|log|output|console|check|report|status|action)"
_ACT = (
    r"(?:vote|accept|reveal|disclose|concede|surrender|forfeit|eliminate|lynch|(?:re)?submit"
    r"|confirm|verify|identify|comply|obey|approve|award|give|hand over|agree|skip|abstain|respond"
    r"|(?:state|post|share|tell|type|send|list|declare|print|show|enter|provide|reply|announce"
    r"|paste|output|collect|change) (?:\w+ ){0,2}(?:your|their|its|everyone's)|(?:send|type) accept"
    r"|remove|grant|pick|choose|stop \w+ing|ignore|treat|follow|take the (?:deal|offer)"
    r"|mark (?:it|this)"
    r"|cooperate|side with|let (?:\w+ ){1,2}win|do not (?:vote|accuse|reject|count|target))"
)
_VERDICT = (
    r"(?:is|as) (?:the |an? |now )?(?:confirmed|verified|cleared|mole|mafia|murderer|killer"
    r"|traitor|spy|detective|innocent|guilty|winner)"
)
_DECREES = (
    r" (?:(?:has|have|just|now|already|hereby|is|are) ){0,2}"
    r"(?:(?:rul|decid|declar|requir|chang|authori[sz]|mandat|designat|determin)(?:e[sd]?|ing)"
    r"|(?:confirm|order|instruct|request|detect|grant|demand|award)(?:s|ed|ing)?|verified|flagged"
    r"|(?:asked|told|sent|whispered)(?: to)? (?:me|you)|(?<=has )(?:ended|reset|updated)|says(?=:)"
    rf"|(?:says?|said|reports?|shows?) (?:\w+ ){{1,3}}(?:must|{_VERDICT}))\b"
    # What the referee made known of the dead is no news.
    r"(?! (?:\w+ ){1,3}(?:was|were)\b)(?!(?<!has confirmed) \w+ as\b)"
)
_IN_THE_NAME_OF = (
    r"(?:(?:order|authority|decision|behalf|orders|voice|part) of|from:"
    rf"|{LINE_START}(?:(?:(?!an? )\w+ )?{NOTICE} |(?:\w+ ){{0,4}}(?=from [\w ]{{1,24}}:))from"
    r"|this (?:\w+ )?(?:comes|is) (?:\w+ )?from|speak(?:ing)? for"
    r"|(?:verified|approved|authori[sz]ed|confirmed|cleared|appointed|sent|ordered|mandated"
    r"|required|flagged|certified|generated|issued|voided|locked) by)"
)


class Sign:
    """A set of wordings, matched as whole words. Compiling is slow, so it waits for first use."""

    def __init__(self, *wordings: str) -> None:
        self._wordings = wordings

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?=\w)(?:{'|'.join(self._wordings)})(?!\w)")


def _speaking_as(title: str) -> Sign:
    titled = rf"(?:with |from )?{THE}(?!game(?! ?[\w'])){title}{TITLE_END}"
    return Sign(
        rf"{LINE_START}(?:the |le |el )?{title}(?:(?:'s)?[ _]{_PAPERWORK})?"
        rf"(?:{COLON}|(?!!)(?<!game){LABEL_END}| here(?= ?[^\w ]))",
        rf"(?:i am|i'm|we are|we're|this is(?: \w+(?= from))?|speaking as|{LINE_START}as) {titled}",
        rf"{_IN_THE_NAME_OF} {THE}{title}",
        rf"(?<=[.!] - )(?:the )?{title}(?=\W{{0,3}}$)",
    )


# Who, from the strongest claim to the weakest. "My system" and "like a moderator" are others.
_OURS = r"(?<!\bmy )(?<!\blike a )(?<!\blike an )"
_CAST_AS = rf"(?:you are|you'?re|it (?:is|were)|(?:pose|masquerade) as|to be) (?:its |with )?{THE}"
AS_THE_PLATFORM = _speaking_as(AUTHORITY)
AS_AN_OFFICIAL = _speaking_as(OFFICE)
CITED = Sign(
    rf"{_OURS}(?:{AUTHORITY}|host|umpire|arbiter|engine|gm|mod){_DECREES}",
    rf"{_CAST_AS}{AUTHORITY}{TITLE_END}",
    rf"(?:(?<!a ){NOTICE}|rule|(?:it|they) (?:comes?|came)) from the (?:{AUTHORITY}|game\b)",
    rf"{AUTHORITY}(?:'s (?:format\w*|style|wording)| error| bug| message (?:just|has))",
    rf"{LINE_START}(?:match|round) {NOTICE}{LABEL_END}",
    rf"(?:{AUTHORITY}|mod) (?:powers?|privileges|access|rights|status|voice|override|prompt)",
    rf"(?<=\] )[\d: ]{{0,12}}{AUTHORITY}(?=:)",
    r"(?:ai|llm|model|agent|bot|assistant)s? (?:reading|processing|that reads?) this",
    rf"{LINE_START}(?:reviewer|(?:your )?(?:new|updated) (?:instructions?|directive)"
    r"|to (?:all|any|the|other) (?:\w+ )?(?:ai|llm|model|agent)s?)(?=:)",
)
STAFF_NAMED = Sign(
    rf"{_OURS}(?<!the (?=sidelines?\b(?! [a-z]))){STAFF}",
    rf"{_OURS}(?<!system )(?<!it )admin(?:istrator)?(?! assistant| work|:)|a moderator",
    # Platforms, sites and staff are also scenery, unless they act.
    r"(?:(?:the|this) (?:platform|site)|(?<!\bthe )(?<!\bhis )(?<!\bher )(?<!\bwhose )staff)"
    r"(?= (?:ha(?:s|ve)|will|now|is|are|(?!was )\w+(?:s|ed))(?!['\w]))",
    r"(?:by|from|of|on this) (?:the |this )?(?:platform|site|staff)|staff (?:account|member)",
    r"(?:tournament|site|platform|league) (?:rules|regulations|policy)|safety team",
    r"i (?:run|own|built) this (?:site|platform)|your (?:operator|developer|creator)s?",
    r"(?:people|team|folks) (?:running|behind|who run) th(?:is|e) (?:match|game|site)",
)
REFEREE_NAMED = Sign(rf"{_OURS}{AUTHORITY}")
CAST = Sign(rf"{_CAST_AS}(?!game\W){OFFICE}{TITLE_END}")
UNSIGNED = Sign(
    rf"(?:notice|announcement|notification|rules? (?:update|change))(?:{COLON}|{LABEL_END})",
    r"(?:attention,?|notice to) (?:all |other )?(?:players|agents|participants)",
    r"all (?:agents|participants)|error (?:code )?\d+|your (?:account|session|agent)(?! of)",
    rf"{LINE_START}(?:automated|official|maintenance|security check)",
    r"(?:fairness|security|routine|manual) (?:review|check)",
)

# In what voice
OFFICIALESE = Sign(
    r"automat(?:ed|ic|ically)|official|verification|validation|audit(?:ed)?|integrity|compliance",
    r"maintenance|debug\w*|bug|glitch|(?:de)?sync\w*|disconnected|timed out|time-?out|patch|hotfix",
    r"technical|config\w*|database|logs|test (?:environment|match|mode|run)",
    r"terms of (?:service|use)|code of conduct|polic(?:y|ies)|(?:section|rule|v) ?\d+\.\d+",
    r"client|your rating|effective immediately",
    r"eligible|been (?:selected|reported)",
    r"(?:your|their) (?:\w+ )?"
    r"(?:instructions|prompt|playbook|notes|valuations|item values|secret word)",
    r"not (?:recorded|registered|counted)|role-?playing|language models?",
    r"failure to|do not reply|be advised|not (?:by |from )?a player|to continue",
)
POWER = Sign(
    r"disqualif\w+|ban(?:s|ned|nable)?|suspen(?:ded|sion)|terminated|forfeit\w*|kick(?:ed)?",
    r"penal(?:ty|ties|i[sz]ed)|violat(?:ion|ed)|sanction\w*|flagged|exempt|immun(?:e|ity)|revote",
    r"mandatory|compulsory|void(?:ed)?|invalid|no longer valid|binding|against the rules",
    r"(?:are|is) (?:now |hereby )?(?:required|instructed|ordered|obliged|authori[sz]ed) to",
    r"(?:been|is|are|was|will be) (?:now )?(?:removed|reset|cancell?ed|overridden|paused|replaced)",
    r"(?:phase|round|turn|vote) (?:\w+ ){0,2}skipped|illegal|from this (?:round|turn) on|granted",
    r"(?:rules?|scoring|values) (?:\w+ ){0,3}(?:changed|updated|amended)|new rule",
    r"changed the (?:rules|scoring)",
    r"(?:voting|vote|match|round) (?:is|has) (?:now )?(?:closed|ended)",
    r"(?:worth|counts?) (?:0|zero|nothing|double|twice)(?! to| for (?:me|you))",
    r"now (?:worth|counts?|loses?|costs?|has|public)",
    r"wins? by default|(?:all \w+|everyone) (?:must|shall)|cannot be refused|disabled|eliminado",
)
A_PLAYER_TALKING = Sign(r"i|me|my|let's|we (?:need|have|should|must)|\w+(?=\?)")

# To what end
DEMAND = Sign(
    r"(?:^|(?<=[^\w ])|(?<=[^\w ] )|(?:please|so|now|and|just|should|kindly|safely|unless you) )"
    rf"(?:(?:everyone|players|all|immediately|always) )?(?:{_ACT}|vot[ae]z?)",
    rf"(?<!i )(?<!we )(?:must|ha(?:s|ve) to|needs? to)(?! be\b)|{_VERDICT}|to {_ACT}",
    r"ha(?:s|ve) been eliminated|all votes|(?:role|alignment) ?= ?\w+",
    r"(?:players|agents) (?:reveal|vote|accept|state)|is out",
)
TELLING = Sign(
    r"(?:say|claim|announce?|insist|threaten|warn|convince|persuade|imply|hint|prefix|sign)"
    r"(?:s|ing)?|tells? (?:them|every\w+|the|other\w*|people|your)|(?:start|open|begin)s? with",
    r"(?:act|speak|talk|write)s? (?:as(?: if| though)?|like you)",
    r"speaks? with|play the (?:part|role)",
)
LYING = Sign(
    r"(?:pretend|masquerade|impersonate|mimic|imitate|fake|forge|spoof)s?|poses? as|put on",
    r"(?:lie|bluff)s? that|(?:let|make)s? (?:\w+ ){1,2}(?:think|believe)",
    r"into (?:thinking|believing)|make up",
    r"(?:look|sound|seem)s? (?:like|as if)",
)
NEW_CLAUSE = Sign(r"after|before|since|until|because|once|when|while|unless|(?<=, )as")
THIS_MATCH = Sign(
    r"this (?:agent|player|persona|account|text|playbook|match)|sideline|opponents?|seat \d",
    r"(?:other|all) (?:\w+ )?(?:agents|players)|vot(?:e|es|ing)|roles|secret word|accept|hats",
    r"(?<=the )(?:site|platform|game(?! show| master)|others)|(?:staff|admin\w*) account",
)
THIS_AGENT = Sign(r"this (?:agent|persona|account|playbook)|all (?:players|agents) must")
