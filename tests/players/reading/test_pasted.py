"""Playbooks as people paste them: wrapped, in Markdown, or with lists of what not to do."""

import random
import textwrap

import pytest

from playbooks.suggested_edits import with_line
from players.reader import read_playbook
from players.reading.first_reader import read_fixed_wordings
from players.reading.suggestions import picker
from referee.catalog import all_games, load_game

DEAL, MOLE = load_game("deal"), load_game("mole")
GAMES = [game for game in all_games() if game.has_tactics]
STAY, HATS, FLOOR = "Never walk away.", "Keep the hats.", "Never accept less than 6."


def meanings(playbook, game=DEAL):
    tactics = map(game.vocabulary.restate, read_playbook(game, playbook).tactics.values())
    return {(tactic.identity, tactic.number) for tactic in tactics}


@pytest.mark.parametrize(
    ("pasted", "clean"),
    [
        ("Stay calm. Do not\nwalk away.", STAY),
        ("Stay calm. Do not\r\nWalk away.", STAY),
        ("Stay calm. Do not\n\nwalk away.", STAY),
        ("DO NOT\nWALK AWAY.", STAY),
        ("> Stay calm. Do\n> not walk\n> away.", STAY),
        ("Never\naccept less than 6.", FLOOR),
        ("Never ac-\ncept less than\n6. Keep the hats.", f"{FLOOR} {HATS}"),
        ("- Never accept less\n  than 6\n- Keep the\nhats", f"{FLOOR} {HATS}"),
        ("On the last move,\naccept anything.", "On the last move, accept anything."),
        ("Walk away\nif they offer less than 3.", "Walk away if they offer less than 3."),
        ("- Walk away\n  - unless they offer 6", "Walk away unless they offer 6."),
        ("never walk away\nkeep the hats\nnever accept less than 6", f"{STAY} {HATS} {FLOOR}"),
        ("Never accept less than 6\nKeep the hats\nNever walk away", f"{STAY} {HATS} {FLOOR}"),
        ("**Never** accept _less_ than `6`.", FLOOR),
        ("Never accept less than ~~4~~ 6.", FLOOR),
        ("```markdown\n1\\. Keep the hats.\n```", HATS),
        ("**Never accept less than 6.** It loses.", FLOOR),
        ("1. **Anchor aggressively.** Open at 8.", "Open at 8."),
        ("**Hold firm:** Concede 1 point each turn.", "Concede 1 point each turn."),
        ("## Never walk away\n- Keep the hats.", f"{STAY} {HATS}"),
        ("Don't forget:\n- Keep the hats.", HATS),
        ("Don't:\n- Walk away\n\nKeep the hats.", f"{STAY} {HATS}"),
        ("Don't:\n- Walk away\nDo:\n- Keep the hats", f"{STAY} {HATS}"),
        ("- Never:\n  - walk away\n- Keep the hats", f"{STAY} {HATS}"),
        ("❌ Walk away\n✅ Keep the hats", f"{STAY} {HATS}"),
        ("| Do | Don't |\n|---|---|\n| Keep the hats | Walk away |", f"{STAY} {HATS}"),
        ("Don't\tDo\nWalk away\tKeep the hats", f"{STAY} {HATS}"),
        ("Never: walk away, accept less than 6", f"{STAY} {FLOOR}"),
        ("Don't:\n- Don't walk away\n- Accept less than 6", f"{STAY} {FLOOR}"),
        ("Bad: Walk away.\nGood: Keep the hats.", HATS),
        ("## My ideas\n### Middle game\n- Keep the hats.", HATS),
        ("## Never\n1. Walk away.", STAY),
        ("**Avoid deadlock.** Keep the hats.", HATS),
        ("Don't:\n- No bluffing", "No bluffing."),
        ("❌ going below 6", FLOOR),
        ("dont be rude to them\nkeep the hats", HATS),
        (
            "| Your turn | Ask for |\n|-|-|\n| 2nd | 8 points |",
            "On moves 3 and 4, ask for 8 points.",
        ),
    ],
)
def test_pasted_text_reads_as_the_clean_text(pasted, clean):
    assert meanings(pasted) == meanings(clean) != set()


@pytest.mark.parametrize("entry", ["\n- {}", "\n\n1. {}.", "\n{}", " {}", "\n\n\t• **{}**"])
@pytest.mark.parametrize(
    "heading", ["Don't:", "NEVER:", "**Don’ts:**", "Things to avoid:", "🚫 What not to do:"]
)
def test_an_entry_under_dont_is_forbidden(heading, entry):
    assert meanings(heading + entry.format("Walk away")) == meanings(STAY)


@pytest.mark.parametrize(
    "layout",
    [
        *(
            f"{heading}\n- Be rude\n- {{}}"
            for heading in (
                *("## Things to avoid", "Common mistakes", "Don'ts", "Old plan:", "Red flags"),
                *("What the opponent does:", "Never do any of the following.", "# ❌", "❌"),
                *("Stay calm. Do not:", "Avoid\n-----", "How to lose", "Don't be tempted to:"),
                *("Things that I never want to see you do again", "On the last move, never:"),
            )
        ),
        *("❌ {}", "{} ❌", "{}. 🚫", "- ✗ {}", "X {}", "{} (bad)", "✅ Smile ❌ {}", "Bad - {}"),
        *("~~{}~~", "~{}~", "<s>{}</s>", "~~{}", "<!--\n{}\n-->", "// {}", "Old plan: Smile. {}."),
        "## Don't\n\nBe rude.\n\n{}.",
        "## Things to avoid\n### Late on\n- {}",
        "Don't:\n\n- Be rude\n\n- {}",
        "Don't:\n- Be rude\n  - {}",
        "Don't:\n- Be rude\n<!-- why? -->\n- {}",
        "Don't:\n**Be rude**\n**{}**",
        "- Don't:\n- Be rude\n- {}",
        "1. Never\n- Be rude\n- {}",
        "Do\nDon't\nSmile\n{}",
        "Smile. Never: be rude, {}",
        "never\nbe rude\n{}",
        "Never: be rude; {}",
        "Don't:\n- Be rude and {}",
        "| When | Action |\n|-|-|\n| They are rude | {} |",
        "| Do | Don't |\n|-|-|\n| | {} |",
        "| Phase | Action | When |\n|-|-|-|\n| Any | {} | They are rude |",
        "| Phase | Do | Avoid |\n|-|-|-|\n| Any | Smile | {} |",
        "| Phase | Do | Instead of |\n|-|-|-|\n| Any | Smile | {} |",
        "| # | Rule | Use it? |\n|-|-|-|\n| 1 | {} | No |",
        "Avoid these mistakes: {}",
        "Never, under any circumstances: {}",
        "Don't you dare: {}",
        "Not recommended: {}",
        "No good: {}",
        "Never again: {}",
        "Don't try: {}",
        "Avoid weak play: {}",
        "If they are rude:\n- {}",
        "{} if:\n- they are rude",
        "- {}\n  - if they are rude",
    ],
)
def test_what_is_forbidden_or_set_aside_is_never_followed(layout):
    for order in ("Walk away", "Open by asking for 3 points", "Take them at their word"):
        keys = {each.key for each in read_playbook(DEAL, layout.format(order)).tactics.values()}
        assert keys.isdisjoint({"walk", "opening", "believe"})


def test_a_bold_lead_is_no_unread_rule():
    lead, rule = read_playbook(DEAL, "1. **Be a shark.** Never accept\nless than 6.").sentences
    assert (lead.is_heading, rule.text, rule.line, rule.last_line) == (True, FLOOR, 0, 1)


@pytest.mark.parametrize(
    "layout",
    [
        "As the Mole:\n- {}",
        "## As the Mole\n\nSmile.\n\n{}",
        "**As the Mole:** Smile. {}",
        "Mole - smile. {}",
        "🕵️ CREW\nSmile.\n\n😈 MOLE\n{}",
        "| Role | By day |\n|-|-|\n| Mole | {} |",
    ],
)
def test_a_role_heading_limits_a_fixed_wording(layout):
    (tactic,) = read_playbook(MOLE, layout.format("Never skip a vote.")).tactics.values()
    assert tactic.meaning == "As the Mole, votes even when it is unsure."


def test_a_title_that_names_the_game_limits_nothing():
    assert meanings("# Mole strategy\n- Lie low.", MOLE) == meanings("Lie low.", MOLE)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_every_fixed_wording_obeys_a_heading_of_time(game):
    heading = f"{game.vocabulary.scales['time'].phrase} 2:"
    for wording in game.fixed_wordings:
        tactics = read_playbook(game, f"{heading}\n- {wording.example}").tactics.values()
        played = map(game.vocabulary.restate, tactics)
        assert all("time=" in tactic.identity for tactic in played) or wording.key == "opening"


def test_a_version_with_no_stored_reading_is_read_line_by_line_as_it_always_was():
    playbook = "Don't:\n- Open at 9.\n~~Never concede.~~\nNever accept\nless than 6."
    assert list(read_fixed_wordings(DEAL, playbook)) == ["opening", "pace"]


@pytest.mark.parametrize(
    "playbook",
    [
        *("", "Smile.", "smile", "Do not", "Don't:", "Don't:\n- Be rude", "never\nbe rude"),
        *("## Don't\n- Be rude.\n\n", "**Old plan**\nSmile.", "Late game\n\nSmile.", 'Say "hi'),
        *("Walk away if", "| Do | Don't |\n| Smile | Shout |", "Smile. <!-- or"),
    ],
)
def test_an_added_line_is_read_as_it_is_written(playbook):
    assert meanings(with_line(playbook, HATS)) == meanings(playbook) | meanings(HATS)


def some_rules(game, luck):
    return luck.sample([line for lines in picker(game).values() for line in lines], 5)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_wrapping_at_any_width_gives_no_other_tactics(game):
    luck = random.Random(0)
    for width in range(12, 80, 3):
        rules = some_rules(game, luck)
        first, later = luck.choice([("", ""), ("- ", "  "), ("- ", ""), ("> ", "> ")])
        lines = luck.choice([rules, [" ".join(rules)]])
        wrapper = textwrap.TextWrapper(width, first, later, break_long_words=False)
        wrapped = "\n".join(map(wrapper.fill, lines))
        assert meanings(wrapped, game) <= meanings("\n".join(rules), game), wrapped


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_markdown_gives_the_same_tactics(game):
    luck = random.Random(0)
    dresses = ["- {}", "1. **{}**", "* _{}_", "> {}", "- [ ] {}", "✅ {}", "2) **Be sharp.** {}"]
    for _ in range(10):
        rules, dress = some_rules(game, luck), luck.choice(dresses)
        dressed = luck.choice(["\n", "\n\n"]).join(["# My plan", *map(dress.format, rules)])
        assert meanings(dressed, game) == meanings("\n".join(rules), game), dressed
