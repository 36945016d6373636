"""Exporting a coach's agents and texts, and finding the phrases to erase with them."""

import re

from accounts.models import Coach
from agents.models import Agent
from playbooks.stock import stock_texts
from referee.shapes import JsonObject

PHRASE_BREAK = re.compile(r'[\n"“”:]|[.!?](?:\s|$)')
# Anything shorter is common speech, and says nothing of who wrote it.
SHORTEST_PHRASE = 12


def export(coach: Coach) -> JsonObject:
    return {"agents": [_agent_json(agent) for agent in coach.agents.all()]}


def own_phrases(agent: Agent) -> set[str]:
    """Return the phrases that the coach wrote, which the agent might have repeated in a match."""
    bodies = agent.versions.values_list("body", flat=True)
    stock = {phrase for body in stock_texts() for phrase in _phrases(body)}
    return {phrase for body in bodies for phrase in _phrases(body)} - stock


def _phrases(body: str) -> list[str]:
    pieces = (piece.strip(" -*•,") for piece in PHRASE_BREAK.split(body))
    return [piece for piece in pieces if len(piece) >= SHORTEST_PHRASE]


def _agent_json(agent: Agent) -> JsonObject:
    versions = agent.versions.order_by("text", "number")
    return {
        "name": agent.name,
        "addresses": list(agent.addresses.values_list("slug", flat=True)),
        "created_at": agent.created_at,
        "face": {"shape": agent.face.shape, "colour": agent.face.colour},
        "publishes_thoughts": agent.publishes_thoughts,
        "versions": list(versions.values("text", "number", "body", "note", "saved_at", "readings")),
        "drafts": list(agent.drafts.values("text", "body", "note", "state")),
        "unsaved_notes": list(agent.editor_tabs.exclude(note="").values_list("note", flat=True)),
    }
