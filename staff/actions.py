"""What staff can do about a flag."""

from agents.roster import give_name, stopgap_name
from matches.models import Seat
from matches.rewriting import hide_message, rename_in_matches
from moderation.models import Flag
from playbooks.models import Version


class CannotDo(Exception):
    """The message tells staff why."""


def seat_of(flag: Flag) -> Seat | None:
    if flag.match_id is None or flag.seat is None:
        return None
    seats = Seat.objects.select_related("match", "agent", "persona")
    return seats.filter(match=flag.match_id, number=flag.seat).first()


def hide(flag: Flag) -> None:
    seat = seat_of(flag)
    if seat and flag.field == "message" and flag.step:
        hide_message(seat.match, flag.step, seat.number)
    elif seat and flag.field == "persona" and seat.persona:
        same = Version.objects.filter(agent=seat.persona.agent, text=seat.persona.text)
        same.filter(body=seat.persona.body).update(is_hidden=True)
    else:
        raise CannotDo("only a published message or persona can be hidden")


def rename(flag: Flag) -> None:
    seat = seat_of(flag)
    if not seat or not seat.agent or seat.agent.is_house:
        raise CannotDo("it is not about a coach's agent in a match")
    give_name(seat.agent, stopgap_name())
    rename_in_matches(seat.agent, seat.agent.name)


def suspend(flag: Flag) -> None:
    if not flag.coach:
        raise CannotDo("it is not about a coach")
    flag.coach.is_active = False
    flag.coach.save(update_fields=["is_active"])
