from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from billing.faults import billing_faults
from billing.tasks import sync_all_customers
from operations.backup.restoring import restore
from operations.management.commands.backup import contents
from operations.migrating import migration_lock
from privacy.deletion import delete_again
from referee.phrases import counted


class Command(BaseCommand):
    help = "Fill a site that has no data from a backup, on SQLite or PostgreSQL."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with migration_lock():
            counts, warning = restore(file)
            deleted = delete_again()
        self.stdout.write(f"Restored {contents(counts)} from {file}.")
        if deleted:
            self.stdout.write(f"Deleted again {counted(deleted, 'account')} that had left since.")
        if warning:
            self.stderr.write(warning)
        if sync_all_customers():
            self.stderr.write("Stripe could not be read in full. The site tries again each hour.")
        for fault in billing_faults().values():
            self.stderr.write(fault)
