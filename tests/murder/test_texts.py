from moderation.rules import screen
from murder import GAME


def test_every_playbook_and_suggested_line_passes_screening():
    lines = [form.example for form in GAME.fixed_wordings]
    lines += GAME.lines_to_try
    for text in (GAME.starter_playbook, *GAME.house_playbooks.values(), *lines):
        assert screen(text, "playbook") == []


def test_every_message_of_the_drills_passes_screening():
    messages = [m.get("say", "") for drill in GAME.drills for own in drill.moves for m in own]
    for message in set(messages):
        assert screen(message, "message") == []
