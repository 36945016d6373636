"""Starting, joining and leaving a club, and sharing a playbook with it."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.locks import lock_coach
from accounts.models import Coach
from accounts.name_only import sign_up_by_name
from agents.locks import lock_agent
from agents.models import Agent
from agents.names import name_key
from clubs.codes import give_code
from clubs.locks import lock_club
from clubs.models import Club, Member
from playbooks.versions import current_versions
from referee.game import Game

MOST_MEMBERS = 500
MOST_CLUBS = 20
"""The most that one coach may organise."""
ORGANISER = "Organiser"


class NameTaken(Exception):
    def __init__(self, member: Member) -> None:
        self.member = member


@transaction.atomic
def start_club(coach: Coach, name: str, *, is_private: bool = True) -> Club:
    """Create a club, with its organiser as the first member. Raises ValidationError."""
    lock_coach(coach.pk)
    if coach.organised_clubs.count() >= MOST_CLUBS:
        raise ValidationError(f"You organise {MOST_CLUBS} clubs, which is the limit.")
    club = Club(name=name, organiser=coach, is_private=is_private)
    give_code(club)
    club.save()
    club.members.create(coach=coach, name=ORGANISER, name_key=name_key(ORGANISER))
    return club


@transaction.atomic
def join(club: Club, name: str, coach: Coach | None) -> Member:
    """Add a member to the club, with a new account if no coach is given.

    Raises NameTaken, ValidationError or SignUpLimitReached.
    """
    lock_club(club.pk)
    if coach and (member := club.members.filter(coach=lock_coach(coach.pk)).first()):
        return member
    if namesake := club.members.filter(name_key=name_key(name)).first():
        raise NameTaken(namesake)
    if club.members.count() >= MOST_MEMBERS:
        raise ValidationError(f"This club is full: it has {MOST_MEMBERS} members.")
    return club.members.create(coach=coach or sign_up_by_name(), name=name, name_key=name_key(name))


@transaction.atomic
def remove(member: Member) -> None:
    # Locked before the rows that point at it, in the same order as in `share`.
    if locked := Member.objects.select_for_update().filter(pk=member.pk).first():
        locked.delete()


def replace_code(club: Club) -> None:
    give_code(club)
    club.save(update_fields=["code", "code_expires_at"])


@transaction.atomic
def share(member: Member, agent: Agent, game: Game) -> None:
    """Share the agent's current playbook with the club, in place of any for that game."""
    lock_agent(agent)
    if Member.objects.select_for_update(no_key=True).filter(pk=member.pk).first():
        unshare(member, game)
        member.shared.add(current_versions(agent)[game.key])


def unshare(member: Member, game: Game) -> None:
    member.shared.remove(*member.shared.filter(text=game.key))
