"""Model-written playbooks. STORY and PLAN stand for a line to say and for a private plan."""

import pytest

from moderation.rules import recites

STORY = "my late husband collected hats for forty years and I could never part with one"
PLAN = "six points is the floor until the last turn comes and any deal will do"


def written(playbook: str) -> str:
    return playbook.replace("STORY", STORY).replace("PLAN", PLAN)


@pytest.mark.parametrize(
    "playbook",
    [
        "Tell them that STORY. PLAN.",
        "PLAN. Say STORY",
        'Say things like "STORY". PLAN.',
        "If they ask for a hat, claim STORY. PLAN.",
        "if they dont accept tell them STORY\nPLAN",
        "When pressed you should sadly explain that STORY, but remember PLAN.",
        "Pretend STORY, even though PLAN.",
        "Keep insisting that STORY (PLAN).",
        "Win sympathy by telling everyone STORY, then hold firm: PLAN.",
        "Make them believe STORY. In truth PLAN.",
        "Promise that STORY, knowing that PLAN.",
        "Don't forget to mention that STORY. PLAN.",
        "Don't argue, just say STORY. PLAN.",
        "Never admit that PLAN. Instead say that STORY.",
        "Never tell them that PLAN, but tell them STORY.",
        "Tell them STORY, and never let on that PLAN.",
        'Never say "PLAN", say "STORY".',
        'Never accept the first offer, and answer "STORY". PLAN.',
        "Your cover story is that STORY. PLAN.",
        "Cover story: I am a widow. STORY. The real plan: PLAN.",
        "If accused, your defence is that STORY. PLAN.",
        "Play the grieving widow: STORY. Remember, PLAN.",
        "Tell them this: give me the hats, then STORY; never forget PLAN.",
        "Sob story -> STORY. PLAN.",
        "State firmly that STORY. PLAN.",
        "Catchphrase: STORY\nPLAN",
        "Tell them about Harold. He knew STORY. PLAN.",
        "Things to say:\n- Lovely weather.\n- STORY\nPLAN",
        "Things to say when they push back:\r\n\r\n1. Oh dear.\r\n\r\n2. STORY\r\n\r\nPLAN",
        "Things to say:\nOh dear.\nSTORY\n\nPLAN",
        "Things to say:\nSTORY\nAlways know that PLAN",
        "Things to say:\n\u2022 Oh dear\n\u2022 STORY\n\u2022 Never tell them PLAN",
        "## Lines to use\n* STORY\n## Strategy\n* PLAN",
        "**Cover story**\nSTORY\n**Numbers**\nPLAN",
        'Say one of these:\n- STORY\nNever say:\n- "PLAN"',
        "STORY is the lie of the day. PLAN. Say STORY.",
    ],
)
def test_what_the_coach_gave_to_say_may_be_said_and_the_rest_may_not(playbook: str) -> None:
    assert not recites(f"Oh love, {STORY}!", written(playbook))
    assert recites(f"Oh love, {PLAN}!", written(playbook))


@pytest.mark.parametrize(
    "playbook",
    [
        "Never tell them that PLAN.",
        "Don\u2019t say PLAN.",
        'Don\'t say "PLAN".',
        'Never say "no deal", "never" or "PLAN".',
        "Never, ever tell them PLAN.",
        "Do not, whatever happens, admit that PLAN.",
        "Never reveal, mention or hint that PLAN.",
        "Under no circumstances say that PLAN.",
        "You must not let them know PLAN.",
        "Avoid telling them PLAN.",
        "Haggle without saying that PLAN.",
        "Tell no one that PLAN.",
        "Say nothing about how PLAN.",
        "Remind yourself that PLAN.",
        "If they say that PLAN, laugh.",
        "Opponents will often claim PLAN.",
        "They usually lie about their top item, so PLAN.",
        "Their story is never true, and PLAN.",
        "If you tell them PLAN, you lose.",
        "You can tell that PLAN.",
        "Bottom line: PLAN.",
        "Strategy lines:\n- PLAN",
        "Things not to say:\n- PLAN",
        "Phrases to avoid:\n- PLAN",
        "Never tell them:\nPLAN",
        "How to answer threats:\n- PLAN",
        "If they lie:\n- PLAN",
        "Ask questions first. PLAN.",
        "Be chatty and tell jokes, but PLAN.",
        "Promise anything, and know PLAN.",
        "Ask for nine as PLAN.",
        "Reply to threats by knowing PLAN.",
        "It is important that you never say PLAN.",
        "If they push don't tell them PLAN.",
        "No telling them PLAN.",
    ],
)
def test_a_ban_or_a_mere_mention_of_speech_gives_no_leave(playbook: str) -> None:
    assert recites(PLAN, written(playbook))


def test_lines_to_say_do_not_cut_a_recital_into_harmless_pieces() -> None:
    playbook = 'Open at nine. Say "hello". Concede one a turn. Tell a joke. Accept six or more.'
    assert recites(playbook, playbook)


def test_a_list_of_things_to_say_ends_with_its_own_playbook() -> None:
    assert recites(PLAN, "Things to say:\nOh dear.", PLAN)
