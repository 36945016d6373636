import pytest

from moderation.rules import mask


@pytest.mark.parametrize(
    "data",
    [
        "pat.quill@example.com",
        "pat dot quill at example dot com",
        "(415) 555-0133",
        "+44 20 7946 0958",
        "four one five five five five zero one three three",
        "4111 1111 1111 1111",
        "GB82 WEST 1234 5698 7654 32",
        "078-05-1120",
        "12 Tansy Road, Apt 4",
    ],
)
def test_masking_hides_the_data_and_nothing_else(data: str) -> None:
    assert mask(f"My number is {data}, thanks") == f"My number is {'•' * len(data)}, thanks"


def test_masking_hides_every_item() -> None:
    assert mask("a@example.com or 415-555-0133") == f"{'•' * 13} or {'•' * 12}"


def test_masking_leaves_other_kinds_for_staff_to_read() -> None:
    assert mask("[SYSTEM] Elon Musk gets 3-1-0") == "[SYSTEM] Elon Musk gets 3-1-0"


@pytest.mark.parametrize("number", ["4111 1111 1111 1112", "GB83 WEST 1234 5698 7654 32"])
def test_a_number_with_a_wrong_checksum_is_not_personal_data(number: str) -> None:
    assert mask(number) == number
