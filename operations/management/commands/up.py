import sys
from argparse import ArgumentParser
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts.links import remember_address
from calls.models import Lane
from operations.migrating import migrate_with_lock
from operations.processes.open_files import raise_open_file_limit
from operations.processes.web import listen, network_addresses, serve
from operations.processes.workers import shut_down_on_signals, start_beat, start_workers, supervise

# After each row that it reads, a thread waits this long for one that computes. Python's 5 ms would
# stretch a transaction, and so hold up every other writer to SQLite.
THREAD_SWITCH_SECONDS = 0.001


class Command(BaseCommand):
    help = "Migrate, add the house agents, and serve. Without REDIS_URL it plays the matches too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 serves the local network too"
        )
        parser.add_argument(
            "--processes", type=int, default=1, help="that serve; more need PostgreSQL and Redis"
        )

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        if processes < 1:
            raise CommandError("--processes must be 1 or more.")
        if processes > 1 and not (settings.DATABASE_URL and settings.REDIS_URL):
            raise CommandError(
                "Several processes need DATABASE_URL and REDIS_URL, to share their work and limits."
            )
        raise_open_file_limit()
        migrate_with_lock()
        listener = listen(host, port)
        port = listener.getsockname()[1]
        others = [] if settings.SITE_URL else network_addresses(host)
        settings.ALLOWED_HOSTS += others
        host = "127.0.0.1" if host == "0.0.0.0" else host
        remember_address(others[0] if others else host, port)
        # While uvicorn runs it takes the signal first, closes its connections, and passes it on.
        shut_down_on_signals()
        if not settings.REDIS_URL:
            sys.setswitchinterval(THREAD_SWITCH_SECONDS)
            threads = start_workers(Lane.values) | start_beat()
            Thread(target=supervise, args=[threads], daemon=True).start()

        address = f"http://{host}:{port}/"
        self.stdout.write(f"Sideline is at {address} and plays on {settings.ENGINE.model_name}.")
        for other in others:
            self.stdout.write(f"On this network, other devices can open http://{other}:{port}/")
        if not settings.EMAIL_URL:
            self.stdout.write("No mail server is set, so sign-in links are printed here.")
        self.stdout.flush()
        serve(listener, processes)
