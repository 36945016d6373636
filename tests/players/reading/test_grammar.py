"""From labelled spans to tactics. No model takes part: the labels are given."""

import pytest

from players.reading.grammar import Grammar
from players.reading.markup import spans_of, unmarked
from referee.catalog import load_game
from scripts.reader.examples import ROOT, lines_of, read_back
from tests.referee.games import for_games_with


def meanings(game, marked):
    grammar = Grammar(load_game(game).vocabulary)
    return " ".join(each.meaning for each in grammar.tactics(spans_of(marked), unmarked(marked)))


@pytest.mark.parametrize(
    ("game", "marked", "meaning"),
    [
        (
            "deal",
            "[Don't go below 6|floor] [unless|unless] [it's the last move|final]",
            "On moves 1 to 6, never accepts or proposes a share worth less than 6.",
        ),
        (
            "deal",
            "[Before move 5|time<], [only|only] [take|accept] [nine or better|offer>=]",
            "On moves 1 to 4, never accepts or proposes a share worth less than 9.",
        ),
        (
            "deal",
            "[On move 8|time=] [take|accept] [6/10 or more|offer>=], [else|else] [walk|walk]",
            "On move 8, accepts any offer worth 6 or more. "
            "On move 8, if their offer is worth 5 or less, walks away.",
        ),
        (
            "mafia",
            "[If my partner is accused|partner_accused], [defend them|defend]",
            "If its partner is accused, speaks up for its partner.",
        ),
        (
            "trust",
            "[Delay|delay] [from the second round to the fifth|time..]",
            "In rounds 2 to 5, delays.",
        ),
        (
            "deal",
            "[Keep|keep] [hats|hats] [and|and] [books|books]",
            "Keeps the hats in every offer and deal. Keeps the books in every offer and deal.",
        ),
        (
            "mole",
            "[As the mole|culprit], [lie low|quiet] [and|and] [don't|not] [vote|vote]",
            "As the Mole, lies low, and accuses nobody. As the Mole, skips the vote.",
        ),
        (
            "mole",
            "[As crew|innocent] [vote|vote], [otherwise|else] [skip|skip]",
            "As crew, votes even when it is unsure. As the Mole, skips the vote.",
        ),
        (
            "mole",
            "[Accuse|accuse] [corvin|named] [and|and] [vote for him|vote]",
            "Accuses the player called Corvin. Votes for the player called Corvin.",
        ),
        (
            "mole",
            "[If accused|accuser], [go with the crowd|follow]",
            "If it has been accused, votes for whoever the table has accused most today.",
        ),
        (
            "trust",
            "[Help|cooperate] [until|unless] [it doubles|multiplier>=], [then|else] [stab|betray]",
            "In rounds 1 to 6, cooperates. From round 7 on, betrays.",
        ),
        (
            "trust",
            "[Never|not] [betray|betray] [or|not] [attack|attack] [before round 5|time<]",
            "In rounds 1 to 4, does not betray. In rounds 1 to 4, does not attack.",
        ),
        (
            "trust",
            "[Delay|delay] [except|unless] [in round 6|time=]",
            "In rounds 1 to 5, delays. From round 7 on, delays.",
        ),
    ],
)
def test_conditions_stay_with_their_orders(game, marked, meaning):
    assert meanings(game, marked) == meaning


@pytest.mark.parametrize(
    ("condition", "moves"),
    [
        ("[for the first three turns|time<=]", "On moves 1 to 6"),
        ("[for the first three moves|time<=]", "On moves 1 to 3"),
        ("[on my second move|time=]", "On moves 3 and 4"),
        ("[until|unless] [your third turn|time>=]", "On moves 1 to 4"),
        ("[until|unless] [turn 3|time>=]", "On moves 1 and 2"),
        ("[after two rounds|time>]", "From move 5 on"),
        ("[in the last two turns|final]", "From move 5 on"),
        ("[for the first 5 rounds|time<=]", "On moves 1 to 5"),
    ],
)
def test_a_count_of_turns_in_deal_is_the_agents_own(condition, moves):
    assert meanings("deal", f"[Hold|hold] {condition}") == f"{moves}, does not lower its demand."


def test_an_offer_that_is_held_out_for_may_be_bettered():
    assert meanings("deal", "[Hold|hold] [unless|unless] [they offer 8|offer=]") == (
        "If their offer is worth 7 or less, does not lower its demand."
    )


@pytest.mark.parametrize(
    ("game", "marked"),
    [
        ("deal", "[Walk|walk] [if they are rude|other]"),
        ("deal", "[Don't|not] [open at 10|opening]"),
        ("deal", "[Accept|accept] [on move 12|time>=]"),
        ("deal", "[Accept|accept] [5 or 6|offer=]"),
        ("deal", "[Accept|accept] [over 60%|offer>]"),
        ("deal", "[Otherwise|else] [walk|walk]"),
        ("deal", "[Walk|walk] [unless|unless]"),
        ("deal", "[Say|say] something nice"),
        ("mole", "[As crew|innocent], [disable|kill] [Pip|named]"),
        ("mole", "[As the doctor|doctor], [skip|skip]"),
        ("trust", "[Betray|betray] " + "[unless|unless] [round 6|time=] " * 26),
        ("mole", "[Vote for|vote] [strangers|named]"),
        ("mole", "[Vote for|vote] [myself|self]"),
        ("mole", "[Never|not] [vote|vote] [at random|random]"),
        ("mafia", "[As the doctor|doctor], [check|investigate] [Pip|named]"),
    ],
)
def test_a_sentence_with_a_part_that_cannot_be_followed_gives_no_tactic(game, marked):
    assert meanings(game, marked) == ""


@for_games_with("has_tactics")
def test_every_example_is_marked_soundly(game):
    if not game.vocabulary.has_examples:
        pytest.skip("it is read by another game's examples")
    examples = lines_of(ROOT / game.key / "bot/examples.txt")
    assert len(examples) > 400
    assert [line for line in examples if "FAULT" in read_back(line, game.vocabulary)] == []
