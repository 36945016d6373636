"""How each line of the playbooks in the editor is understood."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from playbooks.models import Version
from players.reader import MOST_SENTENCES, ReadSentence, read_playbook
from players.reading.saved import saved_tactics
from players.reading.suggestions import nearest_tactics
from referee.bots.contradictions import contradictions
from referee.game import Game


@dataclass(frozen=True)
class Line:
    sentence: ReadSentence
    contradicts: list[str]
    nearest: list[str]
    """Tactics to offer, if it has none."""


def lines_read(game: Game, playbooks: Mapping[str, str]) -> dict[str, list[Line]]:
    """Return each playbook's lines as read, with the lines of any that they contradict."""
    read = {name: read_playbook(game, text).sentences for name, text in playbooks.items()}
    tactics = [tactic for each in read.values() for sentence in each for tactic in sentence.tactics]
    conflicts: dict[str, dict[str, None]] = defaultdict(dict)
    for one, other in contradictions(game.vocabulary, tactics):
        conflicts[one][other] = conflicts[other][one] = None
    return {
        name: [
            Line(
                sentence,
                list(conflicts[sentence.text]),
                []
                if sentence.tactics or sentence.is_heading or number >= MOST_SENTENCES
                else nearest_tactics(game, sentence.text),
            )
            for number, sentence in enumerate(sentences)
        ]
        for name, sentences in read.items()
    }


def is_read_differently(version: Version, game: Game) -> bool:
    """Whether today's reader would give it another meaning than the one that it was saved with."""
    saved = saved_tactics(game, version.body, version.reading_for(game.key))
    return saved != read_playbook(game, version.body).tactics
