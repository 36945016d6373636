"""The ASGI server, in one process or several."""

import gc
import logging
import signal
import socket
from functools import partial
from ipaddress import ip_address

import ifaddr
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.module_loading import import_string
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from operations.processes.parent import when_parent_ends
from operations.processes.warm_up import warm_up

# Streams never end by themselves, so a shutdown cannot wait for them.
SECONDS_TO_FINISH = 2
# It counts from a process's start, which is slow on a busy machine.
SECONDS_UNTIL_FROZEN = 60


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


def serve(listener: socket.socket, processes: int) -> None:
    config = uvicorn.Config(
        partial(_application, settings.ALLOWED_HOSTS, gc.get_threshold()),
        factory=True,
        workers=processes,
        log_config=None,
        # An access log would hold sign-in tokens.
        access_log=False,
        # Django reads the proxy's headers, as far as TRUSTED_PROXY_COUNT allows.
        proxy_headers=False,
        lifespan="off",
        timeout_graceful_shutdown=SECONDS_TO_FINISH,
        timeout_worker_healthcheck=SECONDS_UNTIL_FROZEN,
    )
    if processes == 1:
        config.load()
        uvicorn.Server(config).run([listener])
    else:
        _supervise(config, listener)


def _supervise(config: uvicorn.Config, listener: socket.socket) -> None:
    """Serve from child processes, and replace any that dies."""
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    # uvicorn would take a closed terminal for a request to restart them, and serve on.
    kept = {each: signal.getsignal(each) for each in signal.Signals if each.name == "SIGHUP"}
    supervisor = Multiprocess(config, [listener])
    for each, handler in kept.items():
        signal.signal(each, handler)
    supervisor.run()


def _application(hosts: list[str], gc_threshold: tuple[int, int, int]) -> ASGIApp:
    """Set up a process that serves. A child is a new interpreter, with only the environment."""
    # Or else it would keep the port.
    when_parent_ends(partial(signal.raise_signal, signal.SIGTERM))
    gc.set_threshold(*gc_threshold)
    settings.ALLOWED_HOSTS = hosts
    application: ASGIApp = import_string("config.asgi.application")
    # uvicorn reports the streams that it cuts short as an error, which they are not.
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: "timeout graceful shutdown exceeded" not in record.getMessage()
    )
    warm_up()
    return application
