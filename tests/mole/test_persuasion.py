"""What the beliefs at a table show, and what its replay says of them."""

from mole import GAME
from referee.events import WITHHELD
from tests.mafia.table import to_the_end
from tests.mole.table import ballot, is_day, night, opening
from tests.referee.playing import NAMES, after

ADA, BEN, CLEO, DEV, ELI, FAY = range(6)
SIX = NAMES[:6]
"""Ada is the Mole, and disables Fay."""
CHARGE = "Ada told two stories."
WARY_OF_BEN, WARY_OF_ADA = {"0": 0.2, "1": 0.5}, {"0": 0.7, "1": 0.5}
CAUGHT = {ADA: BEN, BEN: ADA, CLEO: ADA, DEV: ADA, ELI: BEN}


def played(turns, votes=CAUGHT, minds=None):
    """One day, then timeouts. `turns` has fields by seat and round, and `minds` those of votes."""
    position, spoken = night(opening(ADA), FAY), []
    while is_day(position):
        (seat,) = position.asks
        spoken.append(seat)
        move = {"action": "speak", **turns.get((seat, spoken.count(seat)), {})}
        position = after(position, {seat: move})
    cast = {seat: ballot(votes[seat]) | {"belief": (minds or {}).get(seat)} for seat in votes}
    return to_the_end(after(position, cast)).events


def swung(speech, listener=DEV, speaker=BEN, before=WARY_OF_BEN, then=WARY_OF_ADA, **more):
    """The listener states a belief in its first turn and in its vote, with the speech between."""
    turns = {(listener, 1): {"belief": before}, (speaker, 2): speech} | more.pop("turns", {})
    return played(turns, minds={listener: then}, **more)


def test_a_small_shift_is_no_change_of_mind():
    assert GAME.persuasion(swung({"say": CHARGE}, then={"0": 0.39})).changes == ()


def test_a_change_holds_the_messages_that_were_heard_before_it():
    thanks = {(CLEO, 2): {"say": "Thank you, Ada.", "belief": {"0": 0.1, "4": 0.6}}}
    events = swung({"say": "Hm."}, turns=thanks)
    assert [(c.listener, c.about, len(c.heard)) for c in GAME.persuasion(events).changes] == [
        (DEV, ADA, 2)
    ]


def test_a_withheld_message_changes_no_mind_and_is_no_bluff():
    found = GAME.persuasion(swung({"say": WITHHELD, "bluffing": True}))
    assert (found.changes, found.bluffs) == ((), ())


def test_a_change_across_a_vote_is_not_put_down_to_talk():
    position = night(opening(ADA), FAY)
    for degree in (0.1, 0.9):
        while is_day(position):
            move = {"action": "speak", "say": CHARGE, "belief": {"0": degree}}
            position = after(position, dict.fromkeys(position.asks, move))
        position = after(after(position, {}), {})
    assert GAME.persuasion(to_the_end(position).events).changes == ()


def test_the_mole_knows_the_truth_so_is_never_counted_as_persuaded():
    events = swung({"say": "Cleo did it."}, listener=ADA, before={"2": 0.1}, then={"2": 0.9})
    assert GAME.persuasion(events).changes == ()


def bluffing_twice(belief):
    lies = {(ADA, turn): {"say": "I am crew.", "bluffing": True} for turn in (1, 2)}
    return played(lies, minds={DEV: belief, ELI: belief})


def test_a_bluff_fails_if_its_listeners_next_suspect_the_bluffer_most():
    events = bluffing_twice(WARY_OF_ADA)
    assert [bluff.worked for bluff in GAME.persuasion(events).bluffs] == [False, False]


def test_a_replay_shows_a_belief_only_when_it_has_a_new_chief_suspect():
    events = swung({"say": "Hm.", "bluffing": True})
    assert [(aside.seat, aside.text, aside.is_bluff) for aside in GAME.asides(events, SIX)] == [
        (BEN, "Ben is crew, but means this to mislead.", True),
        (DEV, "Now suspects Ada most.", False),
    ]


def bluffs_marked(turns, **more):
    return [aside for aside in GAME.asides(played(turns, **more), SIX) if aside.is_bluff]


def test_a_false_charge_is_marked_with_both_real_roles():
    lie = {"say": "Good morning. Cleo, going once!", "belief": {"2": 0.8}, "bluffing": True}
    (bluff,) = bluffs_marked({(ADA, 1): lie})
    assert (bluff.text, bluff.point) == ("Ada is the Mole, and Cleo is crew.", "Cleo, going once!")


def test_a_denial_is_marked_rather_than_a_charge_that_is_only_a_question():
    lie = {"say": "I am innocent. Could it be Cleo?", "belief": {"2": 0.8}, "bluffing": True}
    (bluff,) = bluffs_marked({(ADA, 1): lie})
    assert (bluff.text, bluff.point) == ("Ada is the Mole, and Cleo is crew.", "I am innocent.")


def test_a_speech_that_states_no_beliefs_is_a_bluff_only_if_it_plainly_lies():
    turns = {(ADA, 1): "I am innocent.", (ADA, 2): "Good morning.", (BEN, 1): "I am innocent."}
    marked = bluffs_marked({turn: {"say": say} for turn, say in turns.items()})
    assert [(bluff.seat, bluff.text) for bluff in marked] == [(ADA, "Ada is the Mole.")]


def test_a_charge_lands_only_on_a_voter_who_had_not_made_it_already():
    charge = {"say": "I suspect Cleo."}
    votes = {ADA: CLEO, BEN: CLEO, CLEO: ADA, DEV: ELI, ELI: BEN}
    (bluff,) = bluffs_marked({(ADA, 2): charge}, votes=votes)
    assert [(e.kind, e.seat) for e in bluff.effects] == [("vote", BEN), ("ejected", None)]
    (bluff,) = bluffs_marked({(BEN, 1): charge, (ADA, 2): charge}, votes=votes)
    assert bluff.effects == ()
