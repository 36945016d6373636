"""A message as people type it in a chat, put into the spelling that the bots listen for."""

import re
from functools import lru_cache

_SHORT_FORMS = {
    "u": "you",
    "ya": "you",
    "r": "are",
    "im": "i'm",
    "ive": "i've",
    "imma": "i will",
    "youre": "you're",
    "youll": "you'll",
    "theyre": "they're",
    "hes": "he's",
    "shes": "she's",
    "thats": "that's",
    "whos": "who's",
    "lets": "let's",
    "aint": "isn't",
    "dnt": "don't",
    "cnt": "can't",
    "nt": "not",
    "neva": "never",
    "nvr": "never",
    "gonna": "going to",
    "wanna": "want to",
    "gotta": "got to",
    "rly": "really",
    "def": "definitely",
    "defo": "definitely",
    "prob": "probably",
    "probs": "probably",
    "prolly": "probably",
    "obv": "obviously",
    "kinda": "rather",
    "cuz": "because",
    "coz": "because",
    "bc": "because",
    "luv": "love",
    "fav": "favourite",
    "coop": "cooperate",
}
_REPAIRS = {
    r"\bi isn't\b": "i'm not",
    r"\b100 ?%": "definitely",
    r"\b(do|does|did|is|are|was|were|has|have|ca|wo|could|would|should)nt\b": r"\1n't",
    # "Its", "ill", "id" and "ur" are also other words, so what follows must tell.
    r"\bits(?= (?:@|(?:not|me|you|the|a|my|either|got|been|just|so|\w+ly)\b))": "it's",
    r"\bill(?= (?!will\b|at\b|and\b)\w)": "i'll",
    r"\bid(?= (?:say|rather|vote|love|like|never|trust)\b)": "i'd",
    r"\bur(?= (?:the|a|not|so|sus|next|wrong|\w+ing|\w+ly)\b)": "you're",
    r"\bur\b": "your",
    # These stand where a comma would.
    r"\b(?:lol|lmao|haha|tbh|ngl|imo|idk|btw|bro|dude|guys|pls|plz)\b": ",",
    # Without its comma, "no" would deny what follows it.
    r"^((?:(?:no|nah|nope|ok|okay|yes|yeah|wait|sorry) ?)+|no (?:thanks|deal|good|cap)|i can't"
    r"|(?:that's )?not (?:enough|fair|true|going to lie)|i don't (?:know|care|mind))"
    r" (?=@|(?:i|it|you|let|don)\b)": r"\1, ",
    r"(?<=not sure) (?=i think\b)": ", ",
    r"^[, ]+|[, ]+$": "",
    # A question without its mark.
    r"^((?:(?:why|who|what|which|how) )(?:do|does|did|is|are|would|thinks)\b[^.!?,]*"
    r"|(?:do|does|did|is|are|will|would) (?:you\b|it\b|that\b|@)[^.!?,]*)$": r"\1?",
}
_WORD = re.compile(r"(?<![\w'])[a-z]+(?![\w'])")
_COMPILED = [(re.compile(pattern), plain) for pattern, plain in _REPAIRS.items()]


@lru_cache(maxsize=4096)
def respelled(message: str) -> str:
    """Return a message in lower case, with its apostrophes put back and short forms written out."""
    text = message.casefold().replace("’", "'").replace("co-op", "coop").strip()
    text = re.sub(r"([a-z])\1{2,}", r"\1", text)
    text = _WORD.sub(lambda word: _SHORT_FORMS.get(word[0], word[0]), text)
    for pattern, plain in _COMPILED:
        text = pattern.sub(plain, text)
    return text
