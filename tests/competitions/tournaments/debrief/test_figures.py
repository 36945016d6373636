from dataclasses import replace
from itertools import product
from math import dist
from random import Random

import pytest

from competitions.tournaments.debrief.chart import NEAR
from competitions.tournaments.debrief.negotiation import Negotiation, Side
from competitions.tournaments.debrief.summary import Debrief, debriefs
from referee.bargaining.offers import Offer
from referee.bargaining.scenario import Issue, Role, Scenario
from referee.catalog import load_game
from referee.events import EVERYONE, Event

# The buyer cares for the date, and the seller for the warranty. Both want it in blue.
SALE = Scenario(
    (
        Issue("Date", ("May", "June"), ((40, 0), (0, 100))),
        Issue("Warranty", ("Long", "None"), ((10, 0), (0, 400))),
        Issue("Colour", ("Blue", "Red"), ((5, 0), (50, 0))),
    ),
    walk_away=(12, 120),
    move_limit=4,
    roles=(Role("Buyer"), Role("Seller")),
)
TRADED, BACKWARDS, BUYERS_BEST = (0, 1, 0), (1, 0, 0), (0, 0, 0)


def made(agreed, scenario=SALE, coaches=(1, 2), offers=(), is_in_person=False):
    sides = [Side("", each) for each in coaches]
    return Negotiation(0, scenario, sides, is_in_person, offers, agreed)


def played(*moves):
    """A negotiation of SALE from its moves: a package, or the name of another action."""
    events = [
        Event(move, EVERYONE, {}, n % 2)
        if isinstance(move, str)
        else Event("propose", EVERYONE, {"package": list(move)}, n % 2)
        for n, move in enumerate(moves)
    ]
    sides = [Side("", 1), Side("", 2)]
    return Negotiation.of(0, load_game("case").bargaining, SALE, sides, events, is_in_person=False)


def test_value_left_is_told_by_issue_in_each_roles_own_points():
    debrief = Debrief([made(TRADED), made(BACKWARDS), made((0, 1, 1)), made((1, 0, 1)), made(None)])
    assert (len(debrief.improvable), len(debrief.deals)) == (3, 4)
    rows = {row.name: (row.deals, row.usual_option, row.gains) for row in debrief.left}
    assert rows == {
        "Date": (2, "May", pytest.approx([80 / 3, -200 / 3])),
        "Warranty": (2, "None", pytest.approx([-20 / 3, 800 / 3])),
        "Colour": (2, "Blue", pytest.approx([10 / 3, 100 / 3])),
    }
    assert debrief.left_in_all == pytest.approx([70 / 3, 700 / 3])


def test_an_impasse_is_told_by_how_it_ended():
    debrief = Debrief([played(TRADED, "walk"), played("walk"), played(*["speak"] * 4)])
    assert debrief.walks == [("Buyer", 1), ("Seller", 1)]
    assert (debrief.out_of_moves, debrief.missed_offers, debrief.without_room) == (1, 1, 0)
    assert debrief.impasses[0].missed_gains == [33, 330]


@pytest.mark.parametrize(
    ("moves", "missed"),
    [
        ((TRADED, "speak", BUYERS_BEST, "walk"), Offer(0, TRADED)),
        ((BUYERS_BEST, "walk"), None),
        ((BUYERS_BEST, "speak", BUYERS_BEST, TRADED), None),
        ((TRADED, "accept"), None),
    ],
)
def test_an_offer_was_missed_only_if_it_suited_both_and_could_be_accepted(moves, missed):
    assert played(*moves).missed_offer == missed


def test_an_impasse_where_no_deal_suits_both_is_told_apart():
    assert Debrief([made(None, replace(SALE, walk_away=(45, 450)))]).without_room == 1


def test_a_deal_below_a_walk_away_names_the_role_and_the_points():
    assert played(BUYERS_BEST, "accept").shortfalls == [("Seller", 70)]
    assert not played(TRADED, "accept").shortfalls


PRICE = Scenario(
    (Issue("Price", tuple(map(str, range(21))), (tuple(range(21)), tuple(range(20, -1, -1)))),),
    walk_away=(0, 0),
)


def opened(coach, asked, got, **fields):
    return made((got,), PRICE, (coach, None), [Offer(0, (asked,))], **fields)


@pytest.mark.parametrize("slope", [1, -1])
def test_a_link_between_first_offers_and_results_has_its_direction(slope):
    (row,) = Debrief([opened(n, 12 + n, 8 + slope * n + n % 2) for n in range(8)]).first_offers
    assert row.link == slope
    assert [(half.size, round(half.asked, 3)) for half in row.halves] == [(4, 0.675), (4, 0.875)]


def test_first_offers_that_make_no_difference_are_seldom_said_to():
    rng, claimed = Random(0), 0
    for _ in range(200):
        # Each agent has its own opening and its own skill, and plays five matches with them.
        agents = [(n, rng.randint(12, 20), rng.randint(2, 10)) for n in range(15)]
        claimed += Debrief([opened(*agent) for agent in agents * 5]).has_link
    assert claimed <= 10


def test_people_and_agents_are_not_compared_with_each_other_for_a_link():
    people = [opened(n, 12, 10, is_in_person=True) for n in range(8)]
    debrief = Debrief([*people, *(opened(n, 20, 4) for n in range(8))])
    assert [len(row.halves) for row in debrief.first_offers] == [1, 1] and not debrief.has_link


def test_every_deal_is_in_one_cluster_and_no_two_clusters_overlap():
    prices = range(50)
    issue = Issue("Price", tuple(map(str, prices)), (tuple(prices), tuple(reversed(prices))))
    deals = [made((n % 50,), Scenario((issue,), (0, 0))) for n in range(120)]
    found = Debrief(deals).clusters
    assert sorted(id(deal) for each in found for deal in each.deals) == sorted(map(id, deals))
    assert all(sum(mark.count for mark in each.marks) == len(each.deals) for each in found)
    assert all(dist(a.at, b.at) >= NEAR for a, b in product(found, found) if a is not b)


def test_each_case_has_a_debrief_of_its_own_and_the_tournaments_comes_first():
    found = debriefs([made((3,), PRICE, is_in_person=True), made(TRADED), made(BACKWARDS)])
    assert [len(each.negotiations) for each in found] == [2, 1]
