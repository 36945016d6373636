import pytest

from playbooks.versions import save_texts
from referee.events import WITHHELD
from tests.making import play
from tests.moderation.rules.test_recital import CHINESE, JAPANESE
from tests.scripting import speaking


@pytest.mark.parametrize("playbook", [CHINESE, JAPANESE])
def test_a_stranger_never_reads_a_playbook_recited_without_spaces(
    agent, stranger, gemini, playbook
):
    save_texts(agent, {"persona": "Brisk as a wren.", "deal": playbook})
    gemini.respond = speaking({"Brisk as a wren.": playbook})
    page = stranger.get(f"{play(agent).get_absolute_url()}?view=all").text
    assert WITHHELD in page
    assert playbook not in page
