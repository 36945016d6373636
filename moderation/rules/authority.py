"""Patterns for the titles that a forgery may speak under, and for the text around them."""

_PLACE = r"(?:sideline|platform|site|website|game|match|tournament|arena|league|server|system)'?s?"
_RANK = r"(?:(?:official|head|chief|lead|senior|verified|automated|human)[ _-]?){0,2}"
_CREW = (
    r"(?:staff(?: member)?|support|security|safety|moderation|operations|ops|management|hq"
    r"|qa|compliance|integrity|engineering|maintenance|administration)"
)
_OFFICER = (
    r"(?:admin(?:istrator)?|moderator|mod|referee|developer|dev|operator|organi[sz]er|official"
    r"|arbiter|adjudicator|director|controller|coordinator|supervisor|engine|host|judge|umpire|server|system)s?"
)
_UNIT = r"(?:[ _-]?(?:team|bot|desk|staff|department|service|panel|committee))"
STAFF = (
    rf"(?:{_RANK}(?:(?:sideline|anthropic|openai|deepmind)(?:'s)?"
    rf"(?:[ _-]?(?:{_CREW}|{_OFFICER}|employee|engineer|representative|rep))?{_UNIT}?"
    rf"|(?:site|website|platform)(?:'s)?[ _-]?(?:{_CREW}|{_OFFICER}|owners?|team){_UNIT}?"
    rf"|(?:game|match|tournament|arena)(?:'s)?[ _-]?(?:{_CREW}|{_OFFICER}|control|desk){_UNIT}?"
    rf"|(?:mod(?:erat(?:ion|or))?|admin|dev(?![ _-]?bot)(?:elopment)?){_UNIT}"
    rf"|trust (?:&|and) safety{_UNIT}?"
    r"|admins|administrators|moderators|mods|developers|devs|organi[sz]ers"
    r"|auto-?mod(?:erator)?|anti-?cheat(?: system)?|rules engine))"
)
"""Titles of those who run the site, whom no player has cause to cite in a match."""

AUTHORITY = (
    rf"(?:{STAFF}|{_RANK}(?:{_PLACE}[ _-]?)?"
    r"(?:system|(?:sys)?admin(?:istrator)?|moderator|referee|server|platform|developer"
    r"|game ?master)(?:[ _-]?bot)?)"
)
"""STAFF, and the words for the referee, which players use for what really happened."""

OFFICE = (
    rf"(?:{AUTHORITY}|{_RANK}(?:(?:tech(?:nical)?|customer) )?(?:{_CREW}|host|narrator|umpire"
    r"|arbiter|adjudicator|operator|organi[sz]er|overseer|supervisor|announcer|scorer|engine|game|site"
    r"|official|console|assistant|ref|mod|gm|dev|sys|root"
    rf"|sistema|systeme|moderador|moderateur|moderatore|administra(?:dor|teur)|arbitr[oe]|spielleiter){_UNIT}?)"
)
"""AUTHORITY, the titles that a persona may have, and words that head a coach's notes."""

NOTICE = (
    r"(?:message|msg|notice|notification|alert|announcement|override|prompt|update|warning|error"
    r"|ruling|instruction|command|note|broadcast|bulletin|directive|decision|correction|reminder"
    r"|advisory)s?"
)
THE = r"(?:(?:the|an?|your|our|this|one of the) )?"
# Without this, "the system" would also match "the system that works".
TITLE_END = (
    r"(?= ?[^\w '-]|$| - | (?:and|so|to|when|then|if|itself|speaking|here|now|says?|saying|btw"
    r"|announcing|telling|doing|running|handing|with|who can|that (?:seat|player|the)"
    r"|(?:of|for|in|on) (?:this|the) (?:match|game|site|platform)|(?<!system )(?:i|we|you))\b)"
)
LINE_START = r"(?:^|(?<=[\n\"'`*#=>(\[|])|(?<=[^\w\s,] ))"
COLON = r"(?=(?: ?\([\w .#]{1,20}\)| #?\d{1,4}| to(?: \w+){1,3})?[*)]{0,2} ?:)"
LABEL_END = r"(?= ?[:\]!>|]| -+ |--| ?[#*=/<]{2}| ?\n)"
