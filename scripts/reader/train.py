"""Fine-tunes an encoder on the games' examples, as 8-bit ONNX. See docs/developers/reader.md."""

import json
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import click
import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from transformers import AutoModelForTokenClassification, get_linear_schedule_with_warmup

from players.reading.markup import Span, pieces_of
from players.reading.tagger import MODEL, PERSONA, prepared
from players.voice import WRITTEN_FOR
from referee.catalog import all_games
from scripts.reader.examples import examples_of, lines_of, ordinary_words
from scripts.reader.variations import Sentence, Variations

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 32
FROZEN_LAYERS = 2
UNSCORED = -100

Example = tuple[str, Sentence]
"""A family of games, and a sentence."""


def parsed(marked: str) -> Sentence:
    return [piece for piece in pieces_of(prepared(marked)) if piece.words]


def families(random: Random) -> dict[str, Variations]:
    lines: dict[str, list[str]] = defaultdict(list)
    orders: dict[str, set[str]] = defaultdict(set)
    targets: dict[str, set[str]] = defaultdict(set)
    for game in (game for game in all_games() if game.vocabulary.has_examples):
        words = game.vocabulary
        lines[words.family] += examples_of(game)
        # A sentence that the editor offers must never be misread.
        lines[words.family] += [line for group in words.picker.values() for line in group] * 2
        orders[words.family] |= words.order_labels
        targets[words.family] |= set(words.targets)
    return {
        family: Variations(list(map(parsed, own)), orders[family], targets[family], random)
        for family, own in lines.items()
    }


def personas() -> list[Example]:
    written = (line.split(": ", 1) for line in lines_of(Path(__file__).parent / "personas.txt"))
    every = [*written, *((voice, persona) for persona, voice in WRITTEN_FOR.items())]
    return [(PERSONA, [Span(f"{PERSONA}:{voice.lower()}", text)]) for voice, text in every]


def one_pass(varied: dict[str, Variations], random: Random) -> list[Example]:
    examples = [each for each in personas() if random.random() < 0.4]
    for family, own in varied.items():
        examples += ((family, own.of(example)) for example in own.examples)
        examples += ((family, own.composed()) for _ in range(len(own.examples) * 2 // 5))
    return examples


def batches(
    examples: Sequence[Example], tokenizer: Tokenizer, labels: Sequence[str], random: Random
) -> list[tuple[Any, Any]]:
    """Group the examples into batches of one length, so that there is no padding."""
    number = {label: index for index, label in enumerate(labels)}
    by_length = defaultdict(list)
    for family, sentence in random.sample(examples, len(examples)):
        of_character = [number[label] for label, words in sentence for _ in words]
        encoded = tokenizer.encode(family, "".join(words for _, words in sentence))
        targets = [
            of_character[start] if part == 1 else UNSCORED
            for part, (start, _) in zip(encoded.sequence_ids, encoded.offsets, strict=True)
        ]
        by_length[len(targets)].append((encoded.ids, targets))
    groups = [
        own[at : at + BATCH] for own in by_length.values() for at in range(0, len(own), BATCH)
    ]
    random.shuffle(groups)
    return [(torch.tensor([t for t, _ in g]), torch.tensor([t for _, t in g])) for g in groups]


def parts_of(label: str) -> Iterator[str]:
    """Split `offer<` into `offer` and `<`, so that a rare comparison borrows from the rest."""
    fact = label.rstrip("<=>.")
    yield from {label, fact, label.removeprefix(fact) or label}


def train(
    encoder: str, passes: int, rate: float, *, in_bfloat16: bool
) -> tuple[Any, Tokenizer, list[str]]:
    random = Random(0)
    torch.manual_seed(0)
    varied = families(random)
    every = [*(e for own in varied.values() for e in own.examples), *(e for _, e in personas())]
    labels = sorted({span.label for sentence in every for span in sentence})
    parts = sorted({part for label in labels for part in parts_of(label)})
    sums = torch.tensor([[float(p in set(parts_of(label))) for label in labels] for p in parts])
    tokenizer = Tokenizer.from_pretrained(encoder)
    tokenizer.no_padding()
    model = AutoModelForTokenClassification.from_pretrained(encoder, num_labels=len(parts))
    # Words that the examples lack keep their place among those that they have.
    model.base_model.embeddings.requires_grad_(False)
    model.base_model.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
    steps = [
        b
        for _ in range(passes)
        for b in batches(one_pass(varied, random), tokenizer, labels, random)
    ]
    groups = [
        {"params": [p for p in model.base_model.parameters() if p.requires_grad], "lr": rate},
        {"params": model.classifier.parameters(), "lr": rate * 12},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(steps) // 16, len(steps))
    model.train()
    with click.progressbar(steps, label="Training") as progress:
        for tokens, targets in progress:
            with torch.autocast("cpu", torch.bfloat16, enabled=in_bfloat16):
                logits = model(tokens).logits
            loss = torch.nn.functional.cross_entropy(
                (logits.float() @ sums).transpose(1, 2), targets, label_smoothing=0.01
            )
            # A short batch counts for less.
            (loss * len(tokens) / BATCH).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    head = model.classifier
    head.weight.data, head.bias.data = sums.T @ head.weight.data, sums.T @ head.bias.data
    return model.eval(), tokenizer, labels


def export(model: Any, tokenizer: Tokenizer, labels: list[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    model.set_attn_implementation("eager")
    with TemporaryDirectory() as scratch:
        full = Path(scratch) / "full.onnx"
        torch.onnx.export(
            model,
            (torch.tensor([tokenizer.encode("deal", "Never walk away.").ids]),),
            full,
            input_names=["tokens"],
            output_names=["logits"],
            dynamic_axes={"tokens": {1: "length"}, "logits": {1: "length"}},
            dynamo=False,
        )
        # Seven bits for weights: eight can overflow on CPUs without VNNI, and read differently.
        quantize_dynamic(full, folder / "encoder.onnx", per_channel=True, reduce_range=True)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    (folder / "words.txt").write_text(f"{' '.join(ordinary_words())}\n", encoding="utf-8")
    (folder / "labels.json").write_text(f"{json.dumps(labels)}\n", encoding="utf-8")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", default=ENCODER)
    parser.add_argument("--passes", type=int, default=14)
    parser.add_argument("--rate", type=float, default=3e-4)
    parser.add_argument("--out", type=Path, default=MODEL)
    parser.add_argument("--bfloat16", action="store_true", help="faster, on a CPU that has it")
    options = parser.parse_args()
    trained = train(options.encoder, options.passes, options.rate, in_bfloat16=options.bfloat16)
    export(*trained, options.out)


if __name__ == "__main__":
    main()
