from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.coaches import find_or_add_coach
from accounts.forms import SignInForm
from commands.requirements import require_migrated


class Command(BaseCommand):
    help = "Make the coach with this address a member of staff, adding the account if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        form = SignInForm({"email": email})
        if not form.is_valid():
            raise CommandError(f"{email!r} does not look like an email address.")
        require_migrated()
        coach, _ = find_or_add_coach(form.cleaned_data["email"])
        coach.is_staff = coach.is_active = True
        coach.save(update_fields=["is_staff", "is_active"])
        self.stdout.write(f"{coach.email} is staff. Sign in by link, then open /admin/.")
