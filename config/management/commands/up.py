import os
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from config.embedded import start_worker_and_beat
from players.engines import engine_for

LOOPBACK = "127.0.0.1"


class Command(BaseCommand):
    help = "Migrate, add the house agents, and serve Sideline on this machine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        engine = engine_for(settings.ENGINE)
        try:
            listener = socket.create_server((LOOPBACK, port))
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot serve on port {port}; try another --port. {error}"
            ) from None
        start_worker_and_beat()

        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        self.stdout.write(f"Sideline is at {address} and plays on {engine.model_name}.")
        if not settings.EMAIL_URL:
            self.stdout.write("No mail server is set, so sign-in links are printed here.")
        self.stdout.flush()

        # No access log: it would hold sign-in tokens.
        config = uvicorn.Config(
            "config.asgi:application", log_config=None, access_log=False, lifespan="off"
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
        # Running matches resume at the next start, so their threads are not waited for.
        os._exit(0)
