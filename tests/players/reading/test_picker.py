"""The picker's sentences stand for the whole vocabulary."""

from players.reader import read_playbook
from players.reading.grammar import Grammar
from players.reading.markup import spans_of, unmarked
from players.reading.suggestions import picker
from referee.bots.active_tactics import restated
from tests.players.unread import unread
from tests.referee.games import for_games_with
from tests.referee.playing import bot_move, playthrough

pytestmark = for_games_with("has_tactics")


def offered(game):
    return [marked for group in game.vocabulary.picker.values() for marked in group]


def meant(game, marked):
    return Grammar(game.vocabulary).tactics(spans_of(marked), unmarked(marked))


def test_each_sentence_is_read_as_it_is_marked(game):
    def keys(tactics):
        same = (restated(game.vocabulary, tactic) for tactic in tactics)
        return {(tactic.identity, tactic.number) for tactic in same}

    misread = [
        marked
        for marked in offered(game)
        if keys(read_playbook(game, unmarked(marked)).tactics.values()) != keys(meant(game, marked))
    ]
    assert misread == []


def test_between_them_they_show_every_target_and_order(game):
    vocabulary = game.vocabulary
    tactics = [tactic for marked in offered(game) for tactic in meant(game, marked)]
    labels = {span.label for marked in offered(game) for span in spans_of(marked)}
    # To defend itself has an order of its own, so Mole has no other use for "self".
    assert set(vocabulary.targets) - labels <= {"self"}
    assert set(vocabulary.aimed_orders) - {h.key for h in tactics if h.target} == set()
    only_fixed = {form.key for form in game.fixed_wordings}
    assert set(vocabulary.orders) - {h.key for h in tactics} - only_fixed == set()


def test_every_line_that_a_review_suggests_is_understood(game):
    lines = list(game.lines_to_try)
    assert [line for line in lines if unread(game, line)] == []


def test_the_bot_gives_a_legal_move_under_the_whole_picker_in_any_order(game):
    sentences = [sentence for group in picker(game).values() for sentence in group]

    def bots(position):
        mixed = position.chance.shuffled(sentences, "mix")
        playbooks = {seat: "\n".join(mixed[seat % 3 :: 3]) for seat in position.asks}
        return {
            seat: bot_move(game, position, seat, read_playbook(game, text).tactics, position.step)
            for seat, text in playbooks.items()
        }

    assert all(playthrough(game, seed, bots)[0][-1].result for seed in range(6))
