import pytest

from tests.processes import manage


@pytest.mark.slow
def test_the_deployment_check_is_clean_on_an_https_site(tmp_path):
    public = {"SITE_URL": "https://sideline.test", "EMAIL_URL": "smtp://127.0.0.1"}
    done = manage(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **public)
    assert done.returncode == 0, done.stderr
    assert "no issues (2 silenced)" in done.stdout
