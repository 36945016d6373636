from referee.bargaining.issue_kinds import Kind, issue_kinds
from referee.bargaining.scenario import Issue, Scenario


def kinds(**points):
    issues = tuple(Issue(name, ("low", "high"), both) for name, both in points.items())
    return {each.issue.name: each for each in issue_kinds(Scenario(issues, (0, 0)))}


def test_the_three_kinds_are_told_apart_whatever_scale_each_role_has():
    found = kinds(
        salary=((0, 60), (6000, 0)),
        bonus=((0, 40), (1600, 0)),
        leave=((0, 16), (4000, 0)),
        city=((0, 12), (0, 1200)),
    )
    assert found["salary"].kind == Kind.OPPOSED
    assert found["bonus"][1:] == (Kind.TRADE, "", 0, ("leave",))
    assert found["leave"][1:] == (Kind.TRADE, "", 1, ("bonus",))
    assert found["city"][1:3] == (Kind.SHARED, "high")


def test_an_issue_that_one_side_does_not_mind_is_shared():
    assert kinds(desk=((0, 0), (0, 9)))["desk"][1:3] == (Kind.SHARED, "high")


def test_a_lone_issue_has_nothing_to_be_traded_for():
    assert kinds(price=((0, 10), (9000, 0)))["price"].kind == Kind.OPPOSED


def test_a_small_issue_is_traded_for_a_large_and_even_one():
    found = kinds(price=((0, 1000), (1000, 0)), tyres=((0, 50), (10, 0)))
    assert (found["price"].kind, found["tyres"].traded_for) == (Kind.OPPOSED, ("price",))
