"""The learned part of the reader: a small encoder that labels each word of a sentence."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from players.reading.markup import Span
from players.reading.slots import HOUSE_NAME, QUOTED

MODEL = Path(__file__).parent / "model"
PERSONA = "persona"
MOST_TOKENS = 512
PLAIN_NAME = "Tom"
CAPITALISED = re.compile(r"(?<=[\w,] )[A-Z]\w{2,}(?: [A-Z]\w+)*\b")
DRAWS = 50
# The weight of changing label between two words, against 1 for staying.
NEW_SPAN = 0.3
# Guesses flatten the encoder's likelihoods, and keep to longer spans.
GUESSES, BOLDNESS, NEW_GUESSED_SPAN = 200, 1.5, 0.02

_TIDY = str.maketrans({"’": "'", "‘": "'", "\u00ad": None, "\u200b": None, "\ufeff": None})


def prepared(sentence: str) -> str:
    """Return a sentence as the encoder is given it. A quotation orders nothing, so is blanked."""
    return " ".join(
        QUOTED.sub('"…"', unicodedata.normalize("NFC", sentence)).translate(_TIDY).split()
    )


class Tagger:
    def __init__(self, folder: Path) -> None:
        # Windows has a second channel, which ORT_DISABLE_TELEMETRY does not close.
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Sentences are short, and idle threads would spin beside the site's own.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "encoder.onnx", options)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(MOST_TOKENS)
        self._words = set((folder / "words.txt").read_text("utf-8").split())
        self.labels: list[str] = json.loads((folder / "labels.json").read_text("utf-8"))

    def tag(self, family: str, sentence: str) -> Counter[tuple[Span, ...]]:
        """Return `DRAWS` labellings, each drawn as often as the encoder thinks it likely."""
        text = prepared(sentence)
        places, scores = self._score(family, text)
        return self._labellings(text, places, _draw_paths(np.exp(scores), NEW_SPAN, DRAWS))

    def guess(
        self, family: str, sentence: str, weights: Mapping[str, float]
    ) -> Counter[tuple[Span, ...]]:
        """Return `GUESSES` labellings, drawn more boldly, from only the labels that are weighed."""
        text = prepared(sentence)
        places, scores = self._score(family, text)
        chances = np.exp(scores / BOLDNESS) * [weights.get(label, 0) for label in self.labels]
        return self._labellings(text, places, _draw_paths(chances, NEW_GUESSED_SPAN, GUESSES))

    def _labellings(
        self, text: str, places: list[tuple[int, int]], paths: Iterable[tuple[int, ...]]
    ) -> Counter[tuple[Span, ...]]:
        labellings: Counter[tuple[Span, ...]] = Counter()
        for path, count in Counter(paths).items():
            spans = (
                Span(self.labels[label], text[places[start][0] : places[stop - 1][1]])
                for label, start, stop in _runs(path)
                if self.labels[label]
            )
            labellings[tuple(spans)] += count
        return labellings

    def likeliest(self, family: str, text: str, labels: list[str]) -> str:
        """Return the one of these labels that best fits the text as a whole."""
        _, scores = self._score(family, prepared(text))
        totals = scores.sum(axis=0)
        return max(labels, key=lambda label: totals[self.labels.index(label)])

    def knows(self, sentence: str) -> bool:
        """Return whether the examples have every word of a sentence, outside any quotation."""
        return self._words.issuperset(re.findall(r"[^\W\d]{4,}", prepared(sentence).lower()))

    def _names_in(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield the place of each name.

        One may look like any word, so the encoder is shown "Tom".
        """
        yield from (found.span() for found in HOUSE_NAME.finditer(text))
        for found in CAPITALISED.finditer(text):
            if self._words.isdisjoint(found[0].lower().split()):
                yield found.span()

    def _score(self, family: str, text: str) -> tuple[list[tuple[int, int]], NDArray[np.float32]]:
        """Return each word's place in the text, and its log-probability for each label.

        One sentence at a time: the encoder's 8-bit scales are set by all that it is given, so
        in a batch one sentence could change how another is read.
        """
        names = {} if family == PERSONA else dict(self._names_in(text))
        shown = text
        for start, end in names.items():
            shown = f"{shown[:start]}{PLAIN_NAME.ljust(end - start)}{shown[end:]}"
        encoded = self._tokenizer.encode(family, shown)
        (logits,) = self._session.run(None, {"tokens": np.array([encoded.ids])})
        words: dict[int, list[int]] = {}
        for token, word in enumerate(encoded.word_ids):
            if word is not None and encoded.sequence_ids[token] == 1:
                words.setdefault(word, []).append(token)
        offsets = encoded.offsets
        places = [(offsets[own[0]][0], offsets[own[-1]][1]) for own in words.values()]
        places = [(start, names.get(start, end)) for start, end in places]
        means = np.array([logits[0, own].mean(axis=0) for own in words.values()])
        means = means.reshape(len(places), len(self.labels))
        return places, means - np.logaddexp.reduce(means, axis=1, keepdims=True)


@cache
def shipped_tagger() -> Tagger:
    return Tagger(MODEL)


@lru_cache(maxsize=4096)
def tag(family: str, sentence: str) -> Counter[tuple[Span, ...]]:
    return shipped_tagger().tag(family, sentence)


def _draw_paths(
    chances: NDArray[np.float32], new_span: float, count: int
) -> Iterator[tuple[int, ...]]:
    """Draw labellings by forward filtering and backward sampling, with a fixed seed."""
    if not len(chances):
        return iter([()] * count)
    filtered = [chances[0]]
    for row in chances[1:]:
        weights = row * (filtered[-1] * (1 - new_span) + new_span)
        filtered.append(weights / weights.sum())
    luck = np.random.RandomState(0).random_sample((len(chances), count, 1))
    labels: list[NDArray[np.intp]] = []
    for row, draws in zip(reversed(filtered), luck, strict=True):
        stays = np.arange(len(row)) == labels[-1][:, None] if labels else np.ones((1, len(row)))
        totals = (row * np.where(stays, 1, new_span)).cumsum(axis=1)
        labels.append((totals < draws * totals[:, -1:]).sum(axis=1))
    return map(tuple, np.array(labels[::-1]).T.tolist())


def _runs(path: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    start = 0
    for label, run in groupby(path):
        stop = start + len(list(run))
        yield label, start, stop
        start = stop
