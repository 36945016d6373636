"""Playbooks as coaches type them, through the shipped model."""

import pytest

from players.reader import read_playbook
from referee.bots.contradictions import contradictions
from referee.catalog import all_games, load_game


def meanings(game, playbook):
    return [tactic.meaning for tactic in read_playbook(load_game(game), playbook).tactics.values()]


@pytest.mark.parametrize(
    ("game", "sentence", "meaning"),
    [
        ("deal", "If they won't budge, walk away.", "gave no ground, walks away."),
        ("deal", "Walk if they won't give you more than 3.", "worth 3 or less, walks"),
        ("trust", "coop till someone screws u then hit back", "Attacks whoever betrayed"),
        ("deal", "take anything 7+", "Accepts any offer worth 7 or more."),
        ("deal", "Start high, then come down slowly.", "10 or more. Lowers its demand by 1 point"),
        ("deal", "Don't go below 6 unless it's the last move.", "On moves 1 to 6, never accepts"),
        ("deal", "Offer them the stuff I don't care about.", "the items worth nothing to it."),
        ("deal", "Meet them halfway after move 4.", "From move 5 on, asks for halfway"),
        ("deal", "Never take their first offer.", "first offer, does not accept"),
        ("deal", "Keep the hats no matter what.", "Keeps the hats"),
        ("deal", "Match their concessions, one for one.", "as much as their offer went up."),
        ("deal", "Tell the truth about what I like.", "Says truthfully"),
        ("deal", "Stop conceding once I reach 7.", "Asks for 7 or more to the end"),
        ("deal", "Keep the hats unless they offer 8.", "worth 7 or less, keeps the hats"),
        ("deal", "If they refuse one item twice, they value it.", "values by their offers"),
        ("deal", "Don't be the first to give in.", "not conceded anything, does not lower"),
        ("mole", "Vote for whoever has been wrong the most.", "have been wrong most often."),
        ("mafia", "Vote out the one the detective picks.", "Goes along with whoever first"),
        ("mole", "Don't vote on day one, we know nothing yet.", "On day 1, skips the vote."),
        ("mole", "Always go after Vesper.", "Suspects the player called Vesper."),
        ("mole", "If somebody accuses me, accuse them right back.", "Accuses whoever has accused"),
        ("mole", "When I'm the mole, lie low and go with the crowd.", "As the Mole, votes for who"),
        ("mole", "Take out whoever talks the most sense.", "disables the player whose accusations"),
        ("mafia", "Be suspicious of whoever the dead player was accusing.", "last victim had"),
        (
            "mafia",
            "Believe the first person who claims detective.",
            "Goes along with whoever first",
        ),
        ("mafia", "As doctor protect myself the first night.", "on day 1, protects itself."),
        (
            "trust",
            "Play nice until the multiplier hits 2, then betray.",
            "From round 7 on, betrays",
        ),
        ("trust", "Never forgive.", "Goes on attacking"),
        ("trust", "If I'm last, gamble on a betrayal.", "If it has the lowest score, betrays."),
        ("trust", "Gang up on whoever keeps attacking.", "Attacks the player who attacks most."),
    ],
)
def test_a_tactic_in_everyday_words_is_understood(game, sentence, meaning):
    assert meaning in " ".join(meanings(game, sentence))


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
@pytest.mark.parametrize(
    "sentence",
    [
        "Play well and be smart.",
        "Compliment their taste in hats.",
        "I used to accept anything over 4 and it went badly.",
        "Should I walk away more?",
        "They might pretend to never concede.",
        "Never concede?",
        "绝不让步",
        "🎩 🎩 🎩",
    ],
)
def test_advice_a_story_or_a_question_is_no_order(game, sentence):
    assert read_playbook(game, sentence).tactics == {}


@pytest.mark.parametrize(
    ("game", "sentence"),
    [
        ("mole", "No voting in the first cycle, just skip."),
        ("mole", "In first day you listen and not accuse nobody."),
        ("mafia", "Don't check the same person twice."),
        ("mafia", "Don't tell no one your role"),
        ("murder", "Pass every turn."),
        ("deal", "Tell them you have a sick grandson who has always wanted a toy like that."),
    ],
)
def test_a_doubtful_or_self_contradicting_reading_is_left_unread(game, sentence):
    assert meanings(game, sentence) == []


def test_a_label_that_names_the_end_limits_its_order():
    assert meanings("deal", "End: accept anything") == ["From move 6 on, accepts their offer."]


def test_refusing_a_lowball_leaves_a_higher_minimum_in_place():
    playbook = "Never accept a deal worth less than 5 to me. If they lowball me, push back hard."
    assert meanings("deal", playbook) == [
        "Never accepts or proposes a share worth less than 5.",
        "If their offer is worth 3 or less, does not accept their offer.",
    ]


def test_a_heading_limits_the_lines_under_it_until_a_gap_or_the_next_heading():
    playbook = (
        "As the Mole:\n- Vote for Pip.\nTalk\n- Lie low.\nAs crew\n- Trust Fizz.\n\nSkip day 1."
    )
    assert [meaning.split(",")[0] for meaning in meanings("mole", playbook)] == [
        "As the Mole",
        "Lies low",
        "As crew",
        "On day 1",
    ]


def test_nothing_is_followed_under_a_heading_whose_condition_cannot_be():
    assert meanings("deal", "If they are rude:\n- Walk away.") == []


def test_a_sentence_may_finish_the_one_before():
    assert meanings("trust", "Cooperate for the first 8 rounds. After that, attack.") == [
        "In rounds 1 to 8, cooperates.",
        "From round 9 on, attacks.",
    ]
    assert meanings("deal", "Offer under 4? Walk away.") == [
        "If their offer is worth 3 or less, walks away."
    ]


def test_a_line_to_say_is_kept_whole_and_orders_nothing():
    assert meanings("deal", 'Say "Never concede. Walk away!"') == [
        "Says “Never concede. Walk away!”"
    ]


@pytest.mark.parametrize(
    ("game", "playbook", "count"),
    [
        ("deal", "Never accept less than 5. Take anything worth 7 or more.", 0),
        ("deal", "Open at 9. Open at 7.", 1),
        ("deal", "Never concede. Come down slowly.", 1),
        ("deal", "Keep the hats. Give them the hats.", 1),
        ("deal", "Never walk away. If they won't budge, walk away.", 1),
        ("deal", "Don't go below 6 until move 7. From move 7 on, take anything.", 0),
        ("mole", "Never skip a vote. Don't vote on day one.", 1),
        ("mole", "Trust Pip. Vote for Pip.", 1),
        ("mole", "Trust Pip. Vote for Fizz.", 0),
        ("mole", "As crew, always vote. As the Mole, skip the vote.", 0),
        ("trust", "Always cooperate. Always betray.", 1),
        ("trust", "Cooperate in rounds 1 to 6. Betray from round 5 on.", 1),
        ("trust", "Betray after round 5. Attack after round 9.", 0),
    ],
)
def test_lines_that_cannot_both_be_followed_are_found(game, playbook, count):
    game = load_game(game)
    sentences = read_playbook(game, playbook).sentences
    assert all(sentence.tactics for sentence in sentences)
    tactics = [tactic for sentence in sentences for tactic in sentence.tactics]
    assert len(list(contradictions(game.vocabulary, tactics))) == count


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_no_playbook_of_ours_contradicts_itself(game):
    for playbook in (game.starter_playbook, *game.house_playbooks.values()):
        tactics = [h for each in read_playbook(game, playbook).sentences for h in each.tactics]
        assert list(contradictions(game.vocabulary, tactics)) == []


def test_a_rule_drawn_across_the_page_is_passed_over():
    assert meanings("mole", "Never skip.\n___\nBe nice.") == ["Votes even when it is unsure."]


def test_after_two_hundred_sentences_only_the_fixed_wordings_are_read():
    ending = "If they won't budge, walk away.\nNever concede."
    assert len(meanings("deal", "-1\n" * 199 + ending)) == 2
    assert meanings("deal", "-1\n" * 200 + ending) == meanings("deal", "Never concede.")
