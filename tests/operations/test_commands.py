import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from referee.catalog import GAME_KEYS, load_game
from tests.processes import manage
from tests.support.stand_in import StandIn, failure

ACCEPTED = {
    "format": 1,
    "game": "deal",
    "seed": 1,
    "setup": {
        "counts": [2, 1, 2],
        "values": [[5, 0, 0], [1, 8, 0]],
        "walk_away": [0, 0],
        "first": 0,
    },
    "moves": [[{"action": "propose", "keep": [2, 0, 0]}], [{"action": "accept"}]],
}


def run(*arguments):
    printed = StringIO()
    call_command(*arguments, stdout=printed)
    return printed.getvalue()


@pytest.mark.slow
def test_replay_reads_a_file_as_windows_saves_it_and_needs_no_database(tmp_path):
    illegal = {**ACCEPTED, "moves": [[{"action": "accept"}], []]}
    lines = ["\ufeff" + json.dumps(ACCEPTED), "", json.dumps(illegal), json.dumps(ACCEPTED), ""]
    (tmp_path / "m.jsonl").write_bytes("\r\n".join(lines).encode())

    done = manage(tmp_path, "replay", tmp_path / "m.jsonl")

    first, second, third = map(json.loads, done.stdout.splitlines())
    assert first == third == {"finished": True, "winners": [0], "scores": [10, 8]}
    assert second["error"].startswith("seat 0, move 1")
    assert done.returncode == 1
    assert not list(tmp_path.glob("*.sqlite3"))


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), (b"\0{", "UTF-8")])
def test_a_file_that_cannot_be_read_is_explained(tmp_path, content, cause):
    if content:
        (tmp_path / "m.json").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        run("replay", tmp_path / "m.json")


@pytest.mark.parametrize("game", GAME_KEYS)
def test_play_prints_a_match_file_that_replay_accepts(tmp_path, game):
    printed = run("play", game, "--seed", "4", "--json")
    (tmp_path / "m.json").write_text(printed)

    assert printed == run("play", game, "--seed", "4", "--json")
    assert json.loads(run("replay", tmp_path / "m.json"))["finished"]


@pytest.mark.parametrize("game", ["deal", "mole"])
def test_play_seats_the_chosen_house_agent_once_in_any_case_of_letters(game):
    for name in list(load_game(game).house_playbooks)[:3]:
        printed = run("play", game, "--seed", "4", "--against", name.swapcase(), "--json")
        names = json.loads(printed)["names"]
        assert (names[1], len(set(names))) == (name, len(names))


@pytest.mark.parametrize("name", ["Pipp", "Rookie", ""])
def test_play_answers_a_wrong_opponent_with_the_right_names(name):
    with pytest.raises(CommandError, match=f"no house agent called '{name}'") as error:
        run("play", "deal", "--against", name)
    assert all(known in str(error.value) for known in load_game("deal").house_playbooks)


def test_play_narrates_and_names_the_engine():
    printed = run("play", "deal", "--seed", "4")
    assert printed.startswith("Deal on practice bots.")
    assert "proposes to keep" in printed
    assert printed.endswith("Seed: 4\n")


def test_play_takes_a_case_from_a_table_and_tells_one_seats_secrets(tmp_path):
    table = tmp_path / "flat.csv"
    table.write_text(
        "Issue;Option;Tenant;Landlord\nRent;Low;7131;0\nRent;High;0;9424\nWalk-away;;1;2\n"
    )
    printed = run("play", "--case", table, "--seat", "1", "--seed", "4")
    assert 'Rookie has the role "Landlord"' in printed
    assert "9,424" in printed
    assert "7,131" not in printed


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ((), "Give a game"),
        (("deal", "--case", "flat.csv"), "leave the game out"),
        (("--case", "missing.json"), "Cannot read missing.json"),
        (("deal", "--seat", "2"), "seats 0 to 1"),
    ],
)
def test_play_names_what_is_wrong_with_its_game_or_seat(arguments, error):
    with pytest.raises(CommandError, match=error):
        run("play", *arguments)


def test_a_playbook_file_with_a_byte_order_mark_plays_as_the_clean_one(tmp_path):
    rules = "Open by asking for 10 points.\nNever concede.\n"
    (tmp_path / "clean.txt").write_text(rules)
    (tmp_path / "saved.txt").write_text(rules, encoding="utf-8-sig", newline="\r\n")

    def played(*options):
        return run("play", "deal", "--seed", "4", "--json", *options)

    clean = played("--playbook", tmp_path / "clean.txt")
    assert played("--playbook", tmp_path / "saved.txt") == clean != played()


def test_a_playbook_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "long.txt").write_text("x" * 4001)
    with pytest.raises(CommandError, match="limit is 4,000"):
        run("play", "deal", "--playbook", tmp_path / "long.txt")


@pytest.mark.slow
def test_play_on_a_refused_key_ends_with_one_sentence(tmp_path):
    with StandIn() as server:
        server.respond = lambda request: failure(400, "API key not valid.")
        done = manage(
            tmp_path, "play", "deal", GEMINI_API_KEY="k", GOOGLE_GEMINI_BASE_URL=server.url
        )

    assert done.returncode == 1
    assert done.stderr == "CommandError: Gemini refused the key in GEMINI_API_KEY.\n"


@pytest.mark.slow
def test_read_prints_a_line_of_json_for_each_sentence_and_needs_no_database(tmp_path):
    playbook = "Opening:\nOpen at 9. Open at 7.\nKeep the hats, and walk away if they are rude.\n"
    (tmp_path / "mine.txt").write_text(playbook, encoding="utf-16", newline="\r\n")

    done = manage(tmp_path, "read", "deal", tmp_path / "mine.txt", "--json")

    heading, first, second, unread = map(json.loads, done.stdout.splitlines())
    assert (heading["heading"], heading["reading"], heading["nearest"]) == (True, [], [])
    assert (first["text"], first["followed"]) == ("Open at 9.", False)
    assert second["reading"] == ["Opens by asking for a share worth 7 or more."]
    assert (unread["reading"], bool(unread["nearest"])) == ([], True)
    assert not list(tmp_path.glob("*.sqlite3"))


def test_read_prints_what_the_editor_says(tmp_path):
    (tmp_path / "mine.txt").write_text("Open at 9.\nOpen at 7.\n")
    printed = run("read", "deal", tmp_path / "mine.txt")
    assert printed.startswith("The bots follow 1 of your 2 lines.\n")
    assert "    Always gives way to “Open at 7”.\n" in printed
