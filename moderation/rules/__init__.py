"""The always-on screening rules: they block what is certain and pass what is ambiguous."""

from moderation.rules.findings import Field, Finding, Kind, Terms
from moderation.rules.personal_data import mask
from moderation.rules.recital import recites, recites_brief
from moderation.rules.screening import screen

__all__ = ["Field", "Finding", "Kind", "Terms", "mask", "recites", "recites_brief", "screen"]
