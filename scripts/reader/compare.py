"""Compares encoders as they come: a linear layer on each learns to label the examples' words."""

import sys
import time
from random import Random
from typing import Any

import torch
from transformers import AutoModelForTextEncoding, AutoTokenizer

from players.reading.markup import Span
from referee.catalog import all_games
from scripts.reader.examples import ROOT, lines_of
from scripts.reader.train import ENCODER, parsed
from scripts.reader.variations import Sentence

ENCODERS = (ENCODER, "intfloat/e5-small-v2", "google/flan-t5-small")
EXAMPLES = 1500


def sentences(pattern: str) -> list[Sentence]:
    paths = (ROOT / pattern.format(game.key) for game in all_games())
    return [parsed(line) for path in paths if path.exists() for line in lines_of(path)]


def spans_encoded(model: Any, tokenizer: Any, marked: list[Sentence]) -> tuple[Any, list[Span]]:
    """One vector for each labelled span: the mean of its tokens', in the whole sentence."""
    vectors, spans = [], []
    for sentence in marked:
        span_at = [n for n, span in enumerate(sentence) for _ in span.words]
        encoded = tokenizer("".join(s.words for s in sentence), return_offsets_mapping=True)
        owners = [span_at[end - 1] if end else None for _, end in encoded.offset_mapping]
        with torch.no_grad():
            states = model(input_ids=torch.tensor([encoded.input_ids])).last_hidden_state[0]
        for number, span in enumerate(sentence):
            if span.label and number in owners:
                vectors.append(states[[owner == number for owner in owners]].mean(0))
                spans.append(span)
    return torch.stack(vectors), spans


def compare(name: str) -> str:
    model, tokenizer = (
        AutoModelForTextEncoding.from_pretrained(name),
        AutoTokenizer.from_pretrained(name),
    )
    examples = Random(0).sample(sentences("{}/bot/examples.txt"), EXAMPLES)
    started = time.process_time()
    known, known_spans = spans_encoded(model, tokenizer, examples)
    seconds = (time.process_time() - started) / EXAMPLES
    fresh, fresh_spans = spans_encoded(model, tokenizer, sentences("bench/sentences/tuning/{}.txt"))
    known, fresh = ((each - known.mean(0)) / known.std(0) for each in (known, fresh))
    labels = sorted({span.label for span in known_spans})
    wanted = torch.eye(len(labels))[[labels.index(span.label) for span in known_spans]]
    ridge = known.T @ known + 100 * torch.eye(known.shape[1])
    guesses = (fresh @ torch.linalg.solve(ridge, known.T @ wanted)).argmax(1)
    right = sum(
        labels[guess] == span.label for guess, span in zip(guesses, fresh_spans, strict=True)
    )
    size = sum(parameter.numel() for parameter in model.parameters()) / 1e6
    return f"{name}: {right / len(fresh):.1%} right, {size:.0f}M weights, {seconds * 1000:.0f} ms"


if __name__ == "__main__":
    torch.set_num_threads(1)
    for encoder in sys.argv[1:] or ENCODERS:
        print(compare(encoder), flush=True)
