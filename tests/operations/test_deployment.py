"""The files that an operator deploys with."""

import re
import subprocess

import psycopg
import pytest
import yaml

from tests.processes import MANAGE, manage
from tests.support.environment import ROOT
from tests.support.servers import Postgres

COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())


@pytest.mark.slow
def test_the_deployment_check_is_clean_on_an_https_site(tmp_path):
    public = {"SITE_URL": "https://sideline.test", "EMAIL_URL": "smtp://127.0.0.1"}
    done = manage(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **public)
    assert done.returncode == 0, done.stderr
    assert "no issues (2 silenced)" in done.stdout


@pytest.mark.parametrize("name", ["web", "worker", "beat"])
def test_the_operators_command_names_the_same_site_as_each_unit(name):
    unit = (ROOT / f"deploy/sideline-{name}.service").read_text()
    keys = dict(re.findall(r"(?m)^(\w+)=(\S+)", unit))
    command = (ROOT / "deploy/sideline").read_text()
    assert f"cd {keys['WorkingDirectory']} " in command
    assert f"-u {keys['User']} env {keys['Environment']} {keys['ExecStart']} " in command


@pytest.mark.slow
def test_the_operators_command_reads_the_units_settings(tmp_path):
    (tmp_path / "settings").write_text("OPERATOR_NAME=The Club\nDATA_DIR=kept\n")
    command = (ROOT / "deploy/sideline").read_text()
    for installed, here in {
        "/var/lib/sideline": tmp_path,
        "sudo -u sideline": "",
        "/etc/sideline.env": tmp_path / "settings",
        "/opt/sideline/bin/sideline": " ".join(MANAGE),
    }.items():
        command = command.replace(installed, str(here))
    printed = subprocess.check_output(
        ["sh", "-c", command, "sh", "diffsettings"], env={}, text=True
    )
    assert "OPERATOR_NAME = 'The Club'" in printed
    assert (tmp_path / "kept/secret-key").exists()


@pytest.mark.parametrize("service", ["web", "worker"])
def test_a_containers_working_folder_is_a_volume(service):
    (folder,) = re.findall(r"(?m)^WORKDIR (.+)", (ROOT / "Dockerfile").read_text())
    assert COMPOSE["services"][service]["volumes"] == [f"home:{folder}"]
    assert "home" in COMPOSE["volumes"]


@pytest.mark.slow
def test_the_containers_settings_work_with_any_password(tmp_path):
    password = "a/b#c?d@e:f%41 [g]"
    with Postgres(fsync="off") as postgres:
        postgres.add_database("sideline")
        with psycopg.connect(postgres.url) as admin:
            admin.execute(f"ALTER ROLE sideline PASSWORD '{password}'")
        given = {
            name: value.replace("${POSTGRES_PASSWORD:?}", password).replace(
                "@postgres/", f"@127.0.0.1:{postgres.port}/"
            )
            for name, value in COMPOSE["services"]["web"]["environment"].items()
            if name != "REDIS_URL"
        }
        done = manage(tmp_path, "showmigrations", "accounts", SECRET_KEY="k", **given)
    assert "0001_initial" in done.stdout, done.stderr


def test_git_ignores_backups_and_a_data_folder_of_any_name():
    data = ["sideline.sqlite3", "sideline.sqlite3-wal", "secret-key", "deletions.log"]
    private = ["site.backup", "backups/monday", ".backup-a1b2c3d4", *(f"mine/{n}" for n in data)]
    ignored = subprocess.check_output(["git", "check-ignore", *private], cwd=ROOT, text=True)
    assert ignored.split() == private
