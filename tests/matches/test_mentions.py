import pytest

from matches.mentions import name_hash
from matches.models import Match, Seat
from matches.redactions import Redactions


def renamed(name, text):
    own = Seat(name="X", former_names=[name_hash(name)])
    others = [Seat(name=other) for other in ("Pip", "Moss Green") if other != name]
    return Redactions(Match(), [own, *others]).renamed(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Will", "I will take a book. Will you take it? Yes, I will. I WILL NOT."),
        ("Will", "Will Pip accept? Will this do? Goodwill, William."),
        ("Hope", "Hope you like it, and I hope so too."),
        ("Hope", "Hope things improve."),
        ("Will", "Will proceed with the deal."),
        ("Max", "My max is 7 points."),
        ("Doc", "the doc saved me"),
        ("Info", "no info yet"),
        ("Mark", "Mark my words."),
        ("Fine", "Fine, that is fine."),
        ("This", "This is fair."),
        ("Books", "I want the books. Books for you."),
        ("Good luck", "Good luck to you all, and good luck tonight."),
        ("I", "So do I, and I mean it."),
        ("2", "I take 2 hats, you take 12."),
        ("Don", "Don't."),
        ("Ann", "Bonne Année."),
        ("Moss", "I trust Moss Green."),
        ("Message", "[message withheld]"),
    ],
)
def test_an_ordinary_word_or_part_of_a_longer_one_stays(name, text):
    assert renamed(name, text) == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Will", "{}, I will take a book. Fine, {}."),
        ("Will", "{} is lying. {} voted for me. {} never lies. {}'s turn. I trust {} most."),
        ("Will", "{} and Pip are friends. {} won't say. {}?"),
        ("Red Fox", "{} for mayor. {} accused me."),
        ("Max", "That is the {} I know."),
        ("Hope", "{} is lying. {} voted for me."),
        ("Zorblat", "{} for mayor. Ask {}"),
        ("zorblat", "i think {} did it"),
        ("小明", "我觉得{}在说谎"),
        ("Pip", "{}さん"),
    ],
)
def test_a_plain_use_of_the_name_goes(name, text):
    assert renamed(name, text.replace("{}", name)) == text.replace("{}", "X")


def test_a_name_that_is_set_off_goes_in_any_case():
    assert renamed("Will", "Thanks, will. No, WILL!") == "Thanks, X. No, X!"
