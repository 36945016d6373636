import json
import stat

pytest_plugins = ["tests.connector.open_site"]


def test_the_key_is_kept_privately_and_a_second_connector_takes_over_with_it(
    connect, start, guest, tmp_path
):
    kept = tmp_path / "sideline/connector.json"
    kept.parent.mkdir()
    kept.write_text("{}")
    kept.chmod(0o644)
    first = connect(guest, "--house", "--game", "deal")
    first.prompt()
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert json.loads(kept.read_text())["key"] == guest.key
    assert guest.key not in first.printed
    assert not (tmp_path / "data").exists()

    second = start()
    assert "WALK" in second.prompt()
    assert first.exit_status() == 1
    assert first.errors == ["SESSION_TERMINATED_BY_NEW_LOGIN"]

    second.process.stdin.close()
    assert second.exit_status() == 0
    assert "The input has ended" in second.printed
    guest.move(guest.turn(), action="walk")


def test_a_first_run_with_an_unknown_key_fails_and_keeps_nothing(start, open_site, tmp_path):
    connector = start()
    connector.send(f"{open_site.url}\nQuill\nam_wrong")

    assert connector.exit_status() == 1
    assert connector.errors == ["AUTHENTICATION_FAILED"]
    assert not (tmp_path / "sideline").exists()
