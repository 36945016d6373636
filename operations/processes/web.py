"""The ASGI server."""

import logging
import socket
from ipaddress import ip_address

import ifaddr
import uvicorn
from django.conf import settings
from django.core.management import CommandError

from operations.processes.warm_up import warm_up

# Streams never end by themselves, so a shutdown cannot wait for them.
SECONDS_TO_FINISH = 2


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot serve on port {port}; try another --port. {error}") from None


def network_addresses(host: str) -> list[str]:
    """Return the addresses by which other devices reach that host, the likeliest first."""
    if host != "0.0.0.0":
        return [] if host in settings.LOOPBACK_HOSTS else [host]
    own = (ip_address(str(a.ip)) for each in ifaddr.get_adapters() for a in each.ips if a.is_IPv4)
    shared = [each for each in own if not (each.is_loopback or each.is_link_local)]
    # Wi-Fi is mostly on 192.168, and containers' bridges on 172.
    shared.sort(key=lambda each: (each.packed[0] != 192, each.packed[0] == 172))
    return list(map(str, shared))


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
