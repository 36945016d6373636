"""The threat to walk away from a negotiation, as a bot makes it and hears it."""

import re

THREATS = (
    "Refuse this and I may walk.",
    "I am close to walking away.",
    "Much more of this and I walk.",
    "Treat this as my final offer.",
)
COWED = ("All right, you win. Nobody needs to walk.",)
# An ultimatum of the speaker's own, and not one that it asks about.
THREAT = re.compile(
    r"""
\b(?:
  (?<!not\ my\ )(?<!your\ )(?<!than\ my\ )(?<!from\ my\ )
  (?:final|last)\ (?:offer|word|answer|price|chance|proposal|warning)
| (?:is|'s|and)\ final | ultimatum | or\ else | take\ it\ or\ leave\ it
| (?:or|then),?\ (?:there's\ |there\ is\ |it's\ )?(?:no\ deal|nothing|bust)
| (?:i|we)(?:'ll|'m|'d|\ (?:will|am|may|shall|might|would|can|both|just|simply|happily
    |gladly|rather|sooner|ready\ to|prepared\ to|happy\ to|close\ to|about\ to
    |going\ to|have\ to)){0,3}\ walk(?:ing)?(?!\ you)
| or\ (?:i'm\ (?:out|done|gone|leaving)|i(?:'ll)?\ (?:quit|leave)
    |the\ deal(?:'s|\ is)\ off|nobody\ gets|we\ (?:both\ )?(?:get|leave|go\ home))
| no\ deal\ (?:unless|without|if) | no\ \w+,\ no\ deal
)\b(?![^.!?]{0,40}\?)""",
    re.VERBOSE,
)
