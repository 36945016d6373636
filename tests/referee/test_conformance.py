"""What holds for every game in the catalog."""

import json
from copy import deepcopy
from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import product

import pytest
from jsonschema import Draft202012Validator

from players.house import HOUSE_AGENTS
from players.prompt import build_prompt
from players.reader import read_playbook
from players.reading.first_reader import read_fixed_wordings
from players.turn import Texts, Turn
from referee.beliefs import BELIEF_FIELDS
from referee.catalog import GAME_KEYS, load_game
from referee.chance import Chance
from referee.events import BELIEVED, DEFAULTED, EVERYONE, INWARD, THOUGHT
from referee.match_file import MatchFile, referee_text, summary
from referee.moves import IllegalMove, Move, parse
from referee.position import Position
from referee.secret_pairs import SecretPair
from referee.views import Reader, of_kind, visible
from tests.referee.playing import after, names_at, playthrough, random_moves

SEEDS = range(25)


@pytest.fixture(params=GAME_KEYS)
def game(request):
    return load_game(request.param)


@cache
def random_matches(game):
    return [playthrough(game, seed) for seed in SEEDS]


def some_positions(game):
    return [position for positions, _ in random_matches(game)[:4] for position in positions[:-1]]


def distinct_asks(game):
    asks = (ask for position in some_positions(game) for ask in position.asks.values())
    return list({json.dumps(ask.schema()): ask for ask in asks}.values())


def test_random_play_ends_in_a_result(game):
    for (*running, end), _ in random_matches(game):
        assert all(position.result is None for position in running)
        assert list(end.result.winners) == sorted(set(end.result.winners) & set(end.seats))
        for per_seat in filter(None, (end.result.scores, end.result.roles)):
            assert len(per_seat) == len(end.seats)


def test_only_a_game_with_scores_has_a_span_of_points(game):
    (*_, end), _ = random_matches(game)[0]
    assert end.result.scores or not game.point_span


def test_an_optional_part_comes_with_the_parts_that_it_needs(game):
    assert game.has_tactics or not (game.fixed_wordings or game.lines_to_try or game.path)


def test_a_match_closes_with_a_public_result_that_names_its_winners(game):
    for (*_, end), _ in random_matches(game):
        last = end.events[-1]
        assert (last.kind, last.audience) == ("result", EVERYONE)
        assert last["winners"] == list(end.result.winners)


def test_each_house_agent_has_a_playbook_and_is_the_same_in_every_game(game):
    assert list(game.house_agents) == [HOUSE_AGENTS[name] for name in game.house_playbooks]
    assert len(game.house_agents) >= max(map(game.seat_count, game.formats))


def test_a_match_of_nothing_but_timeouts_ends_and_flags_each_one(game):
    for seed in range(5):
        (*_, end), steps = playthrough(game, seed, lambda position: {})
        assert end.result
        assert len(list(of_kind(end.events, DEFAULTED))) == sum(map(len, steps))


def test_a_finished_match_takes_no_more_moves(game):
    (*_, end), _ = random_matches(game)[0]
    with pytest.raises(ValueError, match="over"):
        end.after({})


@pytest.mark.parametrize("keeps_setup", [True, False])
def test_a_replay_from_the_match_file_is_identical(game, keeps_setup):
    for seed in SEEDS[keeps_setup::2]:
        (*_, end), steps = random_matches(game)[seed]
        raw = MatchFile.of_steps(game, seed, end.setup, steps).as_json()
        text = json.dumps(raw if keeps_setup else raw | {"setup": None})
        assert MatchFile.from_json(json.loads(text)).final_position() == end
        assert list(referee_text(text)) == [summary(end)]


def test_two_matches_with_one_seed_played_at_once_are_as_when_played_alone(game):
    (*_, alone), _ = random_matches(game)[3]
    one = other = Position.opening(game.rules, 3)
    while one.asks:
        one = after(one, random_moves(one))
        other = after(other, random_moves(other))
    assert one == other == alone


def test_seats_that_move_at_once_are_told_in_seat_order_however_their_moves_arrive(game):
    """Otherwise the order of events would show who answered first."""
    together, matches = 0, random_matches(game)[:8]
    if all(len(answers) == 1 for _, steps in matches for answers in steps):
        pytest.skip("its seats move one at a time")
    for positions, steps in matches:
        for position, answers, expected in zip(positions, steps, positions[1:], strict=False):
            if len(answers) > 1:
                asked_backwards = replace(position, asks=dict(reversed(position.asks.items())))
                assert asked_backwards.after(dict(reversed(answers.items()))) == expected
                new = expected.events[len(position.events) :]
                thinkers = [event.seat for event in of_kind(new, THOUGHT)]
                assert thinkers == sorted(thinkers)
                together += len(thinkers) > 1
    assert together


def test_a_step_leaves_the_position_before_it_untouched(game):
    for position in some_positions(game):
        before = deepcopy((position.state, position.setup, position.events[-3:]))
        after(position, random_moves(position))
        assert (position.state, position.setup, position.events[-3:]) == before


def test_an_illegal_move_is_refused_and_changes_nothing(game):
    positions, steps = random_matches(game)[0]
    for position, answers, expected in zip(positions, steps, positions[1:], strict=False):
        for ask in position.asks.values():
            illegal = [[], "pass", {}, {"action": "cheat"}, {"action": list(ask.actions)}]
            for action, argument in ask.actions.items():
                for value in (None, -1, 99, True, "1", [99] * 3) if argument else ():
                    illegal.append({"action": action, argument.name: value})
            for raw in illegal:
                with pytest.raises(IllegalMove):
                    parse(ask, raw)
        assert position.after(answers) == expected


def test_a_seat_that_is_out_is_never_asked_or_offered_as_a_target(game):
    for positions, _ in random_matches(game):
        out = set()
        for position in positions:
            assert out <= position.out
            out = position.out
            assert out.isdisjoint(position.asks)
            for ask in position.asks.values():
                for argument in ask.actions.values():
                    assert out.isdisjoint(getattr(argument, "seats", ()))


def test_any_reply_that_fits_the_schema_is_legal(game):
    numbers = [-1, 0, 1, 1.0, 1.5, 2, 5, 9, True, "1", None]
    values = {
        "string": ["", "\x00\ud800", "x" * 2000, 1],
        "integer": numbers,
        "array": [*([n] * size for n in numbers for size in range(9)), [0, 0, 9], [9, 0, 0]],
    }
    for ask in distinct_asks(game):
        schema = ask.schema()
        Draft202012Validator.check_schema(schema)
        suspicions = [dict.fromkeys(map(str, ask.suspects), n) for n in (0.5, 2)]
        candidates = values | {"object": suspicions, "boolean": [True]}
        fitting = {
            name: list(
                filter(
                    Draft202012Validator(part).is_valid,
                    candidates[part["type"]] + part.get("enum", []),
                )
            )
            for name, part in schema["properties"].items()
        }
        assert all(fitting.values())
        for combination in product(*fitting.values()):
            raw = dict(zip(fitting, combination, strict=True))
            assert parse(ask, raw).action == raw["action"]


def test_every_listed_move_is_legal_and_fits_the_schema(game):
    for ask in distinct_asks(game):
        validator = Draft202012Validator(ask.schema() | {"required": []})
        for raw in ask.legal_moves():
            assert validator.is_valid(raw)
            assert parse(ask, raw).as_json() == raw


def test_events_survive_json_and_name_real_seats_as_their_audience(game):
    for (*_, end), _ in random_matches(game):
        for event in end.events:
            assert json.loads(json.dumps(event.data)) == event.data
            assert {"kind", "seat"}.isdisjoint(event.data)
            assert event.audience == EVERYONE or set(event.audience) <= set(end.seats)


def test_a_thought_reaches_no_other_seat(game):
    for (*_, end), _ in random_matches(game):
        for seat in end.seats:
            seen = repr(end.view(seat, names_at(end)).events)
            assert not any(f"private to {other}" in seen for other in end.seats if other != seat)


def test_a_belief_is_told_only_to_its_own_seat_and_holds_no_words(game):
    for (*_, end), _ in random_matches(game):
        for event in of_kind(end.events, BELIEVED):
            assert event.audience == (event.seat,)
            assert set(event.data) <= set(BELIEF_FIELDS)


def without_beliefs(answer):
    return replace(answer, beliefs={}) if isinstance(answer, Move) else answer


def test_beliefs_change_nothing_else_that_happens_or_is_told_of_a_match(game):
    for (start, *_, end), steps in random_matches(game)[:6]:
        plain, names = start, names_at(end)
        for answers in steps:
            plain = plain.after({seat: without_beliefs(each) for seat, each in answers.items()})
        assert plain.events == tuple(event for event in end.events if event.kind != BELIEVED)
        assert game.verdict(plain.events, names) == game.verdict(end.events, names)
        for seat in end.seats if game.tendencies else ():
            one, other = (list(game.tendencies(each.events, seat)) for each in (plain, end))
            assert one == other


def test_no_public_event_comes_from_a_seat_that_was_asked_in_secret(game):
    for positions, _ in random_matches(game):
        for event in visible(positions[-1].events, Reader()):
            if event.seat is not None:
                assert not positions[event.step - 1].asks[event.seat].secret


def test_every_event_and_every_ending_can_be_put_in_words(game):
    for (*_, end), _ in random_matches(game):
        names = names_at(end)
        events = [event for event in end.events if event.kind not in (*INWARD, DEFAULTED)]
        assert all(game.describe(event, names).endswith(".") for event in events)
        assert game.verdict(end.events, names).endswith(".")


@pytest.mark.slow
def test_the_bot_gives_a_legal_move_under_any_one_tactic(game):
    turns = [
        (position.view(seat, names_at(position)), ask)
        for position in some_positions(game)[::4]
        for seat, ask in position.asks.items()
    ]
    for playbook in ("", *(form.example for form in game.fixed_wordings)):
        tactics = read_playbook(game, playbook).tactics
        for view, ask in turns:
            assert parse(ask, game.bot(view, ask, tactics, Chance(0))).action in ask.actions


def test_every_tactic_form_recognises_its_own_example(game):
    for form in game.fixed_wordings:
        (tactic,) = read_playbook(game, form.example).tactics.values()
        meaning = form.meaning.format(n=tactic.number, text=tactic.text)
        assert (tactic.key, tactic.meaning) == (form.key, meaning)


@pytest.mark.parametrize(
    "frame", ["If I am ahead, {}.", "{} unless it is late.", "Do not {}.", "{} on the first day."]
)
def test_an_example_under_a_condition_or_a_negation_is_no_fixed_wording(game, frame):
    for form in game.fixed_wordings:
        sentence = frame.format(form.example.rstrip("."))
        assert read_fixed_wordings(game, sentence) == {}, sentence


def secret_pairs():
    return [
        pytest.param(pair, id=f"{key}: {pair.secret}")
        for key in GAME_KEYS
        for pair in import_module(f"{key}.secret_pairs").PAIRS
    ]


def test_every_game_supplies_secret_pairs(game):
    pairs = import_module(f"{game.key}.secret_pairs").PAIRS
    assert {match.game for pair in pairs for match in (pair.one, pair.other)} == {game}


def belief_pairs():
    """For each game, two matches that differ only in what seat 0 believes and claims."""
    for game in map(load_game, GAME_KEYS):
        for seed in SEEDS:
            positions, steps = playthrough(game, seed)
            if sum(event.seat == 0 for event in of_kind(positions[-1].events, BELIEVED)) > 1:
                break
        else:
            continue
        silent = [{s: without_beliefs(a) if s == 0 else a for s, a in e.items()} for e in steps]
        files = (MatchFile.of_steps(game, seed, positions[0].setup, s) for s in (steps, silent))
        pair = SecretPair("a belief", tuple(positions[0].seats)[1:], *files)
        yield pytest.param(pair, id=f"{game.key}: {pair.secret}")


@pytest.mark.parametrize("pair", [*secret_pairs(), *belief_pairs()])
def test_matches_that_differ_only_in_a_secret_give_the_same_view_and_prompt(pair):
    assert pair.one != pair.other
    game, prompts = pair.one.game, 0
    for (one, _), (other, _) in zip(pair.one.steps(), pair.other.steps(), strict=True):
        names = names_at(one)
        assert visible(one.events, Reader()) == visible(other.events, Reader())
        assert one.out == other.out
        for seat in pair.unaware:
            assert one.view(seat, names) == other.view(seat, names)
            assert one.asks.get(seat) == other.asks.get(seat)
            if seat in one.asks:
                first, second = (Turn.at(game, p, seat, names, Texts()) for p in (one, other))
                assert build_prompt(first) == build_prompt(second)
                prompts += 1
    assert prompts
