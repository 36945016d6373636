"""A scratch site with a coach and real matches in it, for measuring and picturing pages."""

import os
from typing import TYPE_CHECKING

import django
from django.core.management import call_command

from referee.game import Format, Game

if TYPE_CHECKING:
    from matches.models import Match


class Sample:
    """Sets Django up on a temporary database, so models can be imported only inside it."""

    def __init__(self) -> None:
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        django.setup()
        call_command("migrate", verbosity=0)

        from django.test import Client

        from accounts.coaches import find_or_add_coach
        from accounts.models import Plan
        from playbooks.onboarding import OnboardingForm

        Plan.objects.update(matches_a_day=1000)
        coach, _ = find_or_add_coach("coach@example.com")
        fields = OnboardingForm(coach, None)
        defaults = {field.name: field.initial for field in fields if field.initial}
        agent = OnboardingForm(coach, defaults | {"name": "Quill"}).save()
        assert agent
        self.agent = agent
        self.owner = Client(SERVER_NAME="localhost")
        self.owner.force_login(coach)

    def play(self, game: Game, seed: int, game_format: Format | None = None) -> "Match":
        from matches import runner
        from tests.support.matches import start_or_rejoin

        match = start_or_rejoin(self.agent, game, seed, game_format)
        runner.run(match.pk)
        match.refresh_from_db()
        assert match.is_finished
        return match
