"""Which engine plays, and what each client puts on the wire."""

import pytest
from google import genai
from google.genai import types

from players.engines import EngineSettings, engine_for
from players.model import REPLY_TOKEN_CAP
from referee.moves import SAY_LIMIT
from tests.players.seats import KEY, opening_turn, settings_for


def test_a_key_wins_over_a_local_model_and_either_over_the_practice_bots(server):
    local = {"local_url": server.url, "local_model": "tiny"}
    for settings, expected in [
        (settings_for("gemini", server.url, **local), ("gemini", "gemini-3.5-flash-lite")),
        (EngineSettings(**local), ("local", "tiny")),
        (EngineSettings(), ("practice", "practice bots")),
    ]:
        engine = engine_for(settings)
        assert (engine.key, engine.model_name) == (settings.key, settings.model_name) == expected


def test_printing_the_settings_does_not_show_the_key():
    assert KEY not in repr(EngineSettings(gemini_api_key=KEY, local_key=KEY))


def test_gemini_is_asked_for_capped_json_with_the_key_in_a_header(server, gemini):
    gemini.decide(opening_turn())
    (sent,) = server.requests
    config = sent.body["generationConfig"]
    assert sent.path == "/v1/models/gemini-3.5-flash-lite:generateContent"
    assert sent.headers["x-goog-api-key"] == KEY
    assert config["responseMimeType"] == "application/json"
    assert config["maxOutputTokens"] == REPLY_TOKEN_CAP
    assert "thinkingConfig" not in config


def test_gemini_is_sent_what_the_sdk_would_send_for_plain_text(server, gemini):
    gemini.decide(opening_turn())
    (ours,) = server.requests
    config = types.GenerateContentConfig(
        system_instruction=ours.system,
        response_mime_type="application/json",
        response_json_schema=ours.schema,
        max_output_tokens=REPLY_TOKEN_CAP,
    )
    options = types.HttpOptions(base_url=server.url)
    with genai.Client(api_key=KEY, vertexai=False, http_options=options) as client:
        client.models.generate_content(model=gemini.model_name, contents=ours.user, config=config)
    assert server.requests[1].body == ours.body


def test_a_local_server_gets_a_key_and_a_reasoning_effort_only_when_they_are_set(server, local):
    chosen = settings_for("local", server.url, local_key=KEY, local_reasoning="none")
    for engine in (local, engine_for(chosen)):
        engine.decide(opening_turn())
    assert [sent.headers.get("authorization") for sent in server.requests] == [
        None,
        f"Bearer {KEY}",
    ]
    assert [sent.body.get("reasoning_effort", "") for sent in server.requests] == ["", "none"]


def test_the_cap_on_a_reply_is_a_setting(server):
    for kind in ("gemini", "local"):
        engine_for(settings_for(kind, server.url, max_tokens=9000)).decide(opening_turn())
    to_gemini, to_local = (sent.body for sent in server.requests)
    assert to_gemini["generationConfig"]["maxOutputTokens"] == to_local["max_tokens"] == 9000


def test_a_thinking_level_is_sent_when_it_is_set(server):
    settings = settings_for("gemini", server.url, gemini_thinking_level="low")
    engine_for(settings).decide(opening_turn())
    assert list(server.requests[0].body["generationConfig"]["thinkingConfig"].values()) == ["LOW"]


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/"])
def test_a_local_address_works_with_or_without_its_version(server, ending):
    engine_for(settings_for("local", server.url + ending)).decide(opening_turn())
    (sent,) = server.requests
    assert (sent.path, sent.body["model"]) == ("/v1/chat/completions", "tiny")


@pytest.mark.parametrize(
    ("given", "path"),
    [
        ("/v1beta/openai/", "/v1beta/openai/chat/completions"),
        ("/api/paas/v4", "/api/paas/v4/chat/completions"),
        ("/api/v1/chat/completions", "/api/v1/chat/completions"),
        ("/openai/v1?api-version=2", "/openai/v1/chat/completions?api-version=2"),
    ],
)
def test_a_local_address_with_a_path_gets_no_version_added(server, given, path):
    engine_for(settings_for("local", server.url + given)).decide(opening_turn())
    assert server.requests[0].path == path


def test_a_local_server_is_told_where_to_stop_free_text(server, local):
    local.decide(opening_turn())
    fields = server.requests[0].schema["properties"]
    assert fields["think"]["maxLength"] == fields["say"]["maxLength"] == SAY_LIMIT
