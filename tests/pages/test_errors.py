import pytest

from tests.making import page, text_of

pytestmark = pytest.mark.django_db


def test_an_address_that_is_not_allowed_gets_a_page_that_names_the_setting(client, settings):
    refused = client.get("/sign-in/", HTTP_HOST="club.example:8000")
    assert refused.status_code == 400
    assert "set SITE_URL to this address" in text_of(refused)
    assert not page(refused).select("a")

    settings.SITE_URL = "http://sideline.example"
    refused = client.get("/sign-in/", HTTP_HOST="club.example:8000")
    assert [link["href"] for link in page(refused).select("a")] == ["http://sideline.example/"]


def test_the_api_names_the_setting_in_json(client):
    assert "SITE_URL" in client.get("/api/v1/me", HTTP_HOST="club.example").json()["error"]


def test_any_other_bad_request_keeps_its_own_page(client, settings):
    too_many = {"x": ["y"] * (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS + 1)}
    assert "could not be read" in text_of(client.post("/sign-in/", too_many))
