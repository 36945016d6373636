from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from django.core.management import BaseCommand, CommandError

from operations.doctor.context import check_context
from operations.doctor.findings import Finding, Grade
from operations.doctor.model import check_model, check_play
from operations.doctor.money import check_billing, check_budget
from operations.doctor.site import check_database, check_mail, check_settings, check_workers


class Command(BaseCommand):
    help = "Check the settings, the servers, the mail, the costs, and the model with real calls."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--play", action="store_true", help="also play whole matches, and report their cost"
        )

    def handle(self, *args: Any, play: bool, **options: Any) -> None:
        checks = (
            check_settings,
            check_database,
            check_workers,
            check_mail,
            check_budget,
            check_billing,
        )
        faults = [part for check in checks for part in self._report(check())]
        if model_faults := self._report(check_model()):
            faults += model_faults
        else:
            faults += self._report(check_context())
            if play:
                faults += self._report(check_play())
        if faults:
            raise CommandError(f"Needs attention: {', '.join(dict.fromkeys(faults))}.")

    def _report(self, findings: Iterable[Finding]) -> list[str]:
        """Print each finding as it comes, and return the parts that are at fault."""
        faults = []
        for finding in findings:
            self.stdout.write(str(finding))
            self.stdout.flush()
            if finding.grade == Grade.FAULT:
                faults.append(finding.part)
        return faults
