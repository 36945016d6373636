import csv
import json
import os
import signal
import threading
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from referee.catalog import load_game
from referee.match_file import referee_text
from tests.support.stand_in import failure

HOUSE = load_game("deal").house_playbooks


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "entrants").mkdir()
    (folder / "strong.txt").write_text(HOUSE["Vesper"])
    (folder / "=weak.TXT").write_text("Accept any offer.")
    return folder


def run(*arguments):
    out = StringIO()
    call_command("tournament", *map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()


def write(path, content=b"Accept any offer."):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def names_in(printed):
    return {row["name"] for row in json.loads(printed)["standings"]}


def test_the_stronger_playbook_comes_first_in_an_event_that_its_seed_repeats(folder):
    printed = run("deal", folder, "--rounds", 8, "--seed", 1, "--json")
    standings = json.loads(printed)["standings"]
    assert [(row["name"], row["played"]) for row in standings] == [("strong", 16), ("=weak", 16)]
    assert run("deal", folder, "--rounds", 8, "--seed", 1, "--json") == printed
    assert run("deal", folder, "--rounds", 8, "--seed", 2, "--json") != printed


def test_a_folder_as_windows_or_a_mac_leaves_it_gives_the_same_result(folder):
    clean = run("deal", folder, "--seed", 1)
    (folder / "strong.txt").write_text(HOUSE["Vesper"], encoding="utf-8-sig", newline="\r\n")
    for litter in (".DS_Store", "._strong.txt", "Thumbs.db", "~$strong.txt", "__MACOSX/a"):
        write(folder / litter, b"\xff\x00")
    (folder / "Icon\r").touch()
    (folder / "old").mkdir()
    assert run("deal", folder, "--seed", 1) == clean


def test_the_saved_files_are_fit_for_a_spreadsheet_or_the_referee(folder, tmp_path):
    table, matches = tmp_path / "table.csv", tmp_path / "matches.jsonl"
    run("mole", folder, "--rounds", 1, "--csv", table, "--matches", matches)
    rows = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
    assert {row["name"] for row in rows} == {"strong", "'=weak"}
    assert [each["finished"] for each in referee_text(matches.read_text())] == [True] * 6


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda f: [p.unlink() for p in f.iterdir()], "holds 0 playbook files"),
        (lambda f: (f / "strong.txt").unlink(), "holds 1 playbook file .* at least two"),
        (lambda f: f.rename(f.parent / "moved"), "Cannot read the folder"),
        (lambda f: (f / "strong.md").touch(), "2 files would all play as “strong”"),
        (lambda f: (f / "long.txt").write_text("x" * 4001), "long.txt"),
    ],
)
def test_a_folder_that_cannot_play_gets_a_sentence_that_says_why(folder, change, says):
    change(folder)
    with pytest.raises(CommandError, match=says):
        run("deal", folder)


def test_what_was_played_is_kept_when_the_model_fails(folder, gemini):
    assert json.loads(run("deal", folder, "--seed", 1, "--json"))["matches"] == 2
    answer, enough = gemini.respond, len(gemini.requests) * 3
    gemini.respond = lambda r: answer(r) if len(gemini.requests) < enough else failure(403)
    out = StringIO()
    with pytest.raises(CommandError, match=r"stopped after \d of 40 matches"):
        call_command("tournament", "deal", str(folder), rounds=20, seed=1, json=True, stdout=out)
    assert json.loads(out.getvalue())["finished"] is False


def test_a_playbook_in_a_folder_of_its_own_plays_under_that_name(folder):
    flat = json.loads(run("deal", folder, "--seed", 1, "--json"))["standings"]
    moodle = "Ravi K._12_assignsubmission_file_"
    write(folder / moodle / "homework" / "playbook.txt", HOUSE["Vesper"].encode("utf-16"))
    (folder / moodle / "Icon\r").touch()
    (folder / "strong.txt").unlink()
    nested = json.loads(run("deal", folder, "--seed", 1, "--json"))["standings"]
    assert nested == [flat[0] | {"name": moodle}, flat[1]]


def test_whatever_is_left_out_is_named(folder):
    write(folder / "Ana" / "playbook.docx")
    (folder / "Bo").mkdir()
    call_command("tournament", "deal", str(folder), stdout=StringIO(), stderr=(said := StringIO()))
    assert "Ana/playbook.docx is left out" in said.getvalue()
    assert "Bo is left out" in said.getvalue()


def test_all_of_a_folders_problems_are_named_at_once(folder):
    write(folder / "Ana.txt", rb"{\rtf1\ansi Accept any offer.}")
    write(folder / "Bo.txt", b"x" * 4001)
    write(folder / "Cy" / "first.txt")
    write(folder / "Cy" / "second.txt")
    (folder / "Di.txt").symlink_to("nowhere")
    with pytest.raises(CommandError, match="has 4 problems") as refusal:
        run("deal", folder)
    _, ana, bo, cy, di = str(refusal.value).splitlines()
    assert "Ana.txt: it is rich text" in ana
    assert "Bo.txt: This has 4,001 characters" in bo
    assert "Cy/first.txt and" in cy
    assert "Di.txt: No such file" in di


def test_names_stay_whole_in_a_csv_whatever_a_spreadsheet_splits_at(folder, tmp_path):
    write(folder / "a;=1+1.txt")
    write(folder / os.fsdecode("Zoé.txt".encode("cp1252")))
    run("deal", folder, "--csv", tmp_path / "table.csv")
    table = (tmp_path / "table.csv").read_text(encoding="utf-8-sig")
    assert ',"a;=1+1",' in table
    assert ',"Zoé",' in table


def test_a_field_too_large_for_a_round_robin_is_pointed_to_a_swiss(folder):
    for number in range(59):
        write(folder / f"{number}.txt")
    with pytest.raises(CommandError, match=r"60 entrants at most.*3,782 matches.*--rounds 8"):
        run("deal", folder)
    assert len(names_in(run("deal", folder, "--rounds", 1, "--json"))) == 61


@pytest.fixture
def interrupt(gemini):
    """Presses Ctrl-C when the model gets its nth request."""

    def at(nth):
        answer, once = gemini.respond, threading.Lock()

        def respond(request):
            if len(gemini.requests) >= nth and once.acquire(blocking=False):
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            return answer(request)

        gemini.respond = respond

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield at
    signal.signal(signal.SIGINT, usual)


def test_ctrl_c_gives_the_standings_so_far(folder, tmp_path, interrupt):
    interrupt(60)
    out, table, matches = StringIO(), tmp_path / "table.csv", tmp_path / "matches.jsonl"
    options = {"rounds": 200, "json": True, "csv": table, "matches": matches, "stdout": out}
    with pytest.raises(CommandError, match=r"stopped after \d+ of 400 matches") as stop:
        call_command("tournament", "deal", str(folder), **options)
    assert stop.value.returncode == 130
    assert names_in(out.getvalue()) == {"strong", "=weak"}
    assert len(table.read_text().splitlines()) == 3
    assert len(matches.read_text().splitlines()) == json.loads(out.getvalue())["matches"] > 0


def test_ctrl_c_before_any_result_makes_no_file_and_harms_none(folder, tmp_path, interrupt):
    interrupt(1)
    write(tmp_path / "old.csv", b"last week")
    with pytest.raises(CommandError, match="stopped after 0 of"):
        run("mole", folder, "--csv", tmp_path / "old.csv", "--matches", tmp_path / "new.jsonl")
    assert (tmp_path / "old.csv").read_text() == "last week"
    assert not (tmp_path / "new.jsonl").exists()
