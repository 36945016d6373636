"""Playbook rules about arguing and listening, which the learned reader was not trained on."""

from referee.bots.tactics import FixedWording
from referee.hidden_roles.bot.tactics import ORDERS
from referee.hidden_roles.bot.wordings import AS, NEVER, WHOEVER

_SOMEONE = r"(?:some(?:one|body)|any(?:one|body)|a player|people|players|others|they)"
_WHO = rf"(?:{WHOEVER}|{_SOMEONE}(?: who)?)"
_IF = r"(?:if|when|whenever)"
_ACCUSED = (
    rf"{_IF} (?:(?:(?:i am|you are|i get|you get) )?(?:accused|suspected|blamed|under suspicion)"
    rf"|{_SOMEONE} (?:accuses?|suspects?|blames?) (?:me|you))"
)
_GOOD = r"(?:(?:a|an|1|the|my|your|good|clear|real|true|solid|specific|concrete|voting) )*"
_GROUNDS = rf"{_GOOD}(?:reasons?|record|facts?|evidence|votes|explanation|alibi)"
_GROUNDS = rf"{_GROUNDS}(?: (?:and|or|from) {_GROUNDS})?"
_HOW = rf"(?:well|properly|(?:with|using|from|by (?:citing|giving|quoting)) {_GROUNDS})"
_ANSWER = r"(?:answer|reply|respond|defend (?:my|your)self)"
_EXPLAIN = (
    r"(?:(?:stay|keep) calm (?:and )?|calmly )?"
    rf"(?:{_ANSWER} (?:calmly )?{_HOW}|(?:{_ANSWER} and )?(?:give|cite|quote|point to) {_GROUNDS}"
    r"(?: to look elsewhere)?|explain(?: (?:my|your)self| why(?: (?:i am|you are) innocent"
    r"| it (?:is not|isnt|cannot be|cant be) (?:me|you)| they are wrong)?)?)"
)
_SLIPS = (
    r"(?:(?:any|every|all|a|the) )?(?:contradictions?|inconsistenc(?:y|ies))"
    r"(?: (?:that )?(?:i|you) (?:see|find|notice|spot))?"
)
_SLIPPING = (
    r"(?:contradicts? (?:themselves|themself|itself)|changes? their story"
    r"|(?:says?|names?|accuses?) 1(?: name| thing| player)? (?:and|but) votes?(?: for)? another)"
)
_POINT_OUT = r"(?:point out|call out|expose|highlight|challenge)"
_SAY_SO = r"(?:(?:point|call) (?:it|them) out|say so|tell (?:everyone|the table))"

_RULES = {
    "explain": (
        rf"{_ACCUSED} {_EXPLAIN}|{_EXPLAIN} {_ACCUSED}"
        r"|(?:answer|rebut|(?:reply|respond) to|defend (?:my|your)self against)"
        rf" (?:(?:an|any|every|each|all) )?accusations?(?: calmly)?(?: {_HOW})?"
        rf"|defend (?:my|your)self {_HOW}",
        "Answer an accusation with a reason.",
    ),
    "expose": (
        rf"(?:(?:look|watch) for {_SLIPS} and {_SAY_SO})"
        rf"|{_POINT_OUT} (?:{_SLIPS}|(?:{_WHO}|(?:it )?{_IF} {_SOMEONE}) {_SLIPPING})"
        rf"|{_IF} {_SOMEONE} {_SLIPPING} {_SAY_SO}",
        "Point out contradictions.",
    ),
    "stand_up": (
        rf"(?:(?:stand|stick|speak) up for|defend|vouch for) {_WHO}(?: is| are| gets?)?"
        r" (?:(?:unfairly|wrongly) accused|accused (?:unfairly|(?:without|with no|for no)"
        r" (?:a |any |good )*(?:reason|evidence|proof)))",
        "Stand up for anyone accused without a reason.",
    ),
    "credulous": (
        rf"take {_SOMEONE} at their word|believe (?:what(?:ever)?|everything) "
        rf"(?:{_SOMEONE} (?:says?|tells? (?:me|you))|(?:i am|you are) told)",
        "Take people at their word.",
    ),
    "impressionable": (
        r"(?:go with|follow|believe) the (?:latest|last) argument"
        r"(?: (?:that )?(?:i|you) (?:have )?heard?)?",
        "Go with the latest argument.",
    ),
    "timid": (
        rf"(?:back (?:down|off)|give in) {_IF} (?:{_SOMEONE} threatens? (?:me|you)"
        r"|(?:i am |you are )?threatened)",
        "Back down when someone threatens me.",
    ),
    "trusting": (
        rf"trust {_SOMEONE} until (?:their votes contradict their words|they {_SLIPPING})",
        "Trust a player until their votes contradict their words.",
    ),
    "literal": (
        rf"(?:judge(?: {_SOMEONE})? by|go by|trust) (?:the record|(?:their )?votes)"
        r" (?:and )?not(?: by)?(?: their)? words",
        "Judge by the record, not by words.",
    ),
    "sceptical": (
        rf"expect (?:a bluff|bluffs|lies)|assume (?:that )?every(?:one|body) is (?:lying|bluffing)"
        rf"|{NEVER} (?:believe|trust) (?:a (?:bare )?denial|denials)",
        "Expect a bluff.",
    ),
}

TALK_WORDINGS = tuple(
    FixedWording(
        key, pattern, f"{ORDERS[key].meaning[0].upper()}{ORDERS[key].meaning[1:]}.", example
    )
    for key, (pattern, example) in _RULES.items()
)


def fabricating(culprit: str, opening: str) -> FixedWording:
    """Return the wording for a culprit's false evidence. `opening` is its "As ..."."""
    return FixedWording(
        "fabricate",
        rf"(?:{AS} {culprit} )?(?:make up|invent|fake) (?:evidence|a contradiction|contradictions)"
        rf"(?: {_IF} (?:i|you) have none)?",
        f"{opening}, {ORDERS['fabricate'].meaning}.",
        f"{opening}, make up evidence when I have none.",
    )
