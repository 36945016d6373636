import json

import pytest

from referee.match_file import referee_text
from tests.deal.talks import ACCEPT, SETUP, WALK, propose
from tests.mole.table import setup as mole_setup
from tests.support.environment import ROOT

MATCH = {
    "format": 1,
    "game": "deal",
    "seed": 7,
    "setup": SETUP,
    "moves": [[propose(1, 0, 2)], [ACCEPT]],
}
LINE = json.dumps(MATCH)
PRETTY = json.dumps(MATCH, indent=2)
WON = {"finished": True, "winners": [0], "scores": [8, 6]}
UNFINISHED = {"finished": False, "winners": [], "scores": None}
JUNK = [None, True, -1, 99, 1.5, "x", [], {}, [None], [[]], {"a": 1}, [None] * 2, [[1]] * 3]


def refereed(**changes):
    (line,) = referee_text(json.dumps(MATCH | changes))
    return line


@pytest.mark.parametrize(
    "text",
    [LINE, PRETTY, PRETTY.replace("\n", "\r\n\r\n"), f"\n{LINE}\n\n", f"\ufeff{PRETTY}"],
    ids=["one line", "pretty", "CRLF", "blank lines", "byte-order mark"],
)
def test_one_match_gives_one_line_however_it_is_laid_out(text):
    assert list(referee_text(text)) == [WON]


@pytest.mark.parametrize("start", ["", "\ufeff", "  "])
@pytest.mark.parametrize("between", ["\n", "\r\n", "\r\n \r\n\r\n", "\n  "])
def test_json_lines_give_a_line_each(start, between):
    assert list(referee_text(start + between.join([LINE, LINE, ""]))) == [WON, WON]


@pytest.mark.parametrize(
    "bad",
    [LINE[:-9], "hello", "[]", "null", "{}", "[" * 100_000, "9" * 5000],
    ids=lambda bad: bad[:8],
)
def test_a_bad_line_gets_an_error_and_the_others_still_run(bad):
    lines = list(referee_text("\n".join([bad, LINE, bad, LINE])))
    assert [set(line) for line in lines[::2]] == [{"error"}] * 2
    assert lines[1::2] == [WON, WON]


def test_each_line_gets_its_own_error_even_if_none_is_good():
    assert [set(line) for line in referee_text(f"{LINE[:-1]}\n[1]\n")] == [{"error"}] * 2


@pytest.mark.parametrize(
    "text",
    ["", " \n", PRETTY[:-30], '{"game": "deal",\n "moves": [[\n  {"action": "walk"}\n ]]'],
    ids=["empty", "blank", "cut off", "a move on its own line"],
)
def test_one_broken_match_gives_one_error(text):
    (line,) = referee_text(text)
    assert line["error"].startswith("not valid JSON")


def test_a_unicode_line_separator_in_a_message_does_not_split_the_line():
    match = MATCH | {"moves": [[propose(1, 0, 2, say="a\u2028b\x85c")], [ACCEPT]]}
    line = json.dumps(match, ensure_ascii=False)
    assert list(referee_text(f"{line}\n{line}")) == [WON, WON]


def test_the_extra_keys_of_a_download_are_ignored():
    assert refereed(events=[{"kind": "pile"}], seats=["Ada", "Ben"]) == WON


def test_null_is_a_timeout():
    assert refereed(moves=[[None], [ACCEPT]])["scores"] == [10, 4]


def test_a_scoreless_draw_has_no_winners_and_keeps_its_scores():
    line = refereed(setup=SETUP | {"walk_away": [0, 0]}, moves=[[WALK], []])
    assert line == {"finished": True, "winners": [], "scores": [0, 0]}


def test_a_game_without_points_has_null_scores():
    day = [None, None, {"action": "vote", "target": 0}]
    moves = [[{"action": "disable", "target": 5}, None, None, None], day, day, day, day, []]
    line = refereed(game="mole", setup=mole_setup(0), moves=moves)
    assert line == {"finished": True, "winners": [1, 2, 3, 4, 5], "scores": None}


@pytest.mark.parametrize("moves", [[[], []], [[propose(1, 0, 2)], []], [[], [ACCEPT]]])
def test_a_match_is_unfinished_when_an_asked_seat_has_no_move_left(moves):
    assert refereed(moves=moves) == UNFINISHED


@pytest.mark.parametrize(("extra", "quoted"), [(WALK, '{"action": "walk"}'), (None, "null")])
def test_a_move_left_over_is_an_error(extra, quoted):
    error = refereed(moves=[[propose(1, 0, 2)], [ACCEPT, extra]])["error"]
    assert error.startswith(f"seat 1, move 2 {quoted}: ")
    assert "left over" in error


def test_an_illegal_move_is_an_error_that_names_the_seat_the_move_and_the_rule():
    assert refereed(moves=[[ACCEPT | {"think": "secret"}], []]) == {
        "error": 'seat 0, move 1 {"action": "accept"}: '
        "accept is legal only once the other side has proposed"
    }


def test_an_error_is_short_and_printable_whatever_the_move_holds():
    error = refereed(moves=[[{"action": "\ud800\x00" * 1000}], []])["error"]
    assert error.isprintable()
    assert len(error) < 200


@pytest.mark.parametrize("key", ["format", "game", "moves"])
def test_a_malformed_field_is_an_error_that_names_it(key):
    for junk in JUNK:
        assert key in refereed(**{key: junk})["error"], junk


@pytest.mark.parametrize("seed", [None, True, 1.5, "7", [7]])
def test_a_seed_must_be_a_whole_number(seed):
    assert "seed" in refereed(seed=seed)["error"]


@pytest.mark.parametrize("game", ["deal", "mole"])
def test_a_setup_must_be_an_object_with_the_games_fields(game):
    for junk in JUNK[1:]:
        assert "setup" in refereed(game=game, setup=junk)["error"], junk


@pytest.mark.parametrize(
    ("field", "near_misses"),
    [
        ("counts", [[1, 2], [1, 2, 3, 4], [0, 2, 3], [1, 2, 10], [1, 2, True], [1, 2, "3"]]),
        ("values", [[[4, 0, 2]], [[4, 0, 2], [0, 2]], [[4, 0, 2], [0, 2, -2]], [[11, 0, 0]] * 2]),
        ("walk_away", [[1], [1, 4], [-1, 0], [1, 1, 1]]),
        ("first", [2, False, "0"]),
    ],
)
def test_a_malformed_deal_setup_is_an_error_that_names_the_field(field, near_misses):
    for junk in JUNK + near_misses:
        assert f'setup: "{field}"' in refereed(setup=SETUP | {field: junk})["error"], junk


def test_a_mole_setup_must_hold_one_mole_and_five_crew():
    crew = ["crew"] * 4
    wrong = [
        ["mole", *crew],
        ["mole", "mole", *crew],
        ["crew", "crew", *crew],
        ["mole", "spy", *crew],
    ]
    for roles in JUNK + wrong:
        line = refereed(game="mole", setup={"roles": roles}, moves=[[]] * 6)
        assert 'setup: "roles"' in line["error"], roles


@pytest.mark.parametrize(
    ("counts", "values", "scores"),
    [
        ([1, 2, 3], [[1, 3, 1], [1, 3, 1]], [3, 7]),
        ([3, 3, 3], [[1, 0, 0], [0, 10, 10]], [1, 40]),
        ([1, 1, 2], [[0, 0, 0], [0, 0, 0]], [0, 0]),
        ([9, 9, 9], [[1, 1, 1], [1, 1, 1]], [3, 24]),
    ],
)
def test_a_setup_that_could_not_be_drawn_is_refereed_all_the_same(counts, values, scores):
    assert refereed(setup=SETUP | {"counts": counts, "values": values})["scores"] == scores


def test_the_manuals_example_prints_what_the_manual_says():
    manual = (ROOT / "docs/outside-agents/match-files.md").read_text(encoding="utf-8")
    (line,) = referee_text(manual.split("```json")[1].split("```")[0])
    assert line["finished"]
    assert json.dumps(line) in manual
