"""Scenes of matches that are in no database."""

from agents.faces import generated_face
from matches.scene import Scene


def scene_of(game, events, names):
    """With a line for every event."""
    faces = [generated_face(seat) for seat in range(len(names))]
    return Scene.of(game, game.stage(events, names), faces, range(len(events)), match_id=1)
