"""The ASGI server."""

import logging
import socket

import uvicorn
from django.core.management import CommandError

from config.warm_up import warm_up

# Streams never end by themselves, so a shutdown cannot wait for them.
SECONDS_TO_FINISH = 2


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot serve on port {port}; try another --port. {error}") from None


def serve(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        log_config=None,
        # An access log would hold sign-in tokens.
        access_log=False,
        # Django reads the proxy's headers, as far as TRUSTED_PROXY_COUNT allows.
        proxy_headers=False,
        lifespan="off",
        timeout_graceful_shutdown=SECONDS_TO_FINISH,
    )
    # uvicorn reports the streams that it cuts short as an error, which they are not.
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: "timeout graceful shutdown exceeded" not in record.getMessage()
    )
    config.load()
    warm_up()
    uvicorn.Server(config).run([listener])
