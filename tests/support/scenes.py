"""Scenes of matches that are in no database."""

from agents.faces import generated_face
from matches.scene import Scene
from referee.stage import with_bluffs


def scene_of(game, events, names):
    """With a line for every event."""
    faces = [generated_face(seat) for seat in range(len(names))]
    bluffs = {(each.step, each.seat) for each in game.asides(events, names) if each.is_bluff}
    stage = game.stage(with_bluffs(events, bluffs), names)
    return Scene.of(game, stage, faces, range(len(events)), match_id=1)
