"""Servers that drop the start of a prompt, and servers whose counts only look as if they did."""

import pytest

from players.local import LocalModel
from players.model import Prompt
from players.schemas import TEXT, object_of
from players.truncation import ContextTooSmall
from tests.support.stand_in import Response, fitting

RULES = "Keep the rules. " * 200


def ask(model, text):
    return model.reply(Prompt(RULES, text, object_of({"say": TEXT})))


def counting(count):
    """`count` is given the whole prompt."""

    def respond(request):
        usage = {"prompt_tokens": count(f"{request.system} {request.user}")}
        return Response(fitting(request).body | {"usage": usage})

    return respond


@pytest.fixture
def model(server):
    return LocalModel("tiny", url=server.url, timeout=30)


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        pytest.param(6000, 4096, id="far too long"),
        pytest.param(2700, 4096, id="a little too long"),
        pytest.param(2700, 2050, id="cut to half of the context"),
    ],
)
def test_a_prompt_that_the_server_cut_is_refused_with_the_remedy(server, model, words, kept):
    server.respond = counting(lambda text: kept if len(text) // 4 > 4096 else len(text) // 4)
    assert ask(model, "word " * 2000).text
    with pytest.raises(ContextTooSmall, match=f"only {kept:,} tokens.*OLLAMA_CONTEXT_LENGTH"):
        ask(model, "word " * words)


def test_a_server_that_leaves_cached_tokens_uncounted_is_asked_twice_only_once(server, model):
    def uncached(text):
        cached = len(RULES) if text.startswith(RULES) and len(server.requests) > 1 else 0
        return (len(text) - cached) // 4

    server.respond = counting(uncached)
    replies = [ask(model, f"{word} " * 300) for word in ("book", "ball", "deal", "vote")]
    assert len(server.requests) == 5
    assert replies[1].input_tokens > 300 + replies[0].input_tokens


def test_a_prompt_that_happens_to_be_the_size_of_a_context_passes(server, model):
    server.respond = counting(lambda text: 2048 + len(text.split()) - 601)
    assert ask(model, "word").text


@pytest.mark.parametrize("count", [None, 0, 1])
def test_a_server_that_gives_no_true_count_is_not_doubted(server, model, count):
    server.respond = counting(lambda text: count)
    ask(model, "word " * 6000)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "text",
    ["書を全部ください" * 500, "किताबें मुझे दो " * 300, "=" * 9000, "- . " * 900, " " * 9000],
    ids=["Japanese", "Hindi", "a rule", "punctuation", "spaces"],
)
def test_text_that_makes_very_few_tokens_is_not_taken_for_a_cut(server, model, text):
    server.respond = counting(lambda whole: len(whole.replace("- . ", "").split()))
    ask(model, text)
    assert len(server.requests) == 1
