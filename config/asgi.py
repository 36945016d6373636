from typing import cast

from django.core.asgi import get_asgi_application
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.routing import Route, Router
from starlette.types import ASGIApp

django_application = cast(ASGIApp, get_asgi_application())

# Only now are Django's apps loaded.
from api.mafia_routes.spectate import spectate  # noqa: E402
from api.shortcuts import Shortcut, long_poll, move  # noqa: E402
from pages.stream import match_stream  # noqa: E402


class IdConvertor(IntegerConvertor):
    # Starlette's own takes any length, and Python refuses to read thousands of digits.
    regex = "[0-9]{1,40}"


register_url_convertor("id", IdConvertor())

application = Router(
    [
        Route("/matches/{match_id:id}/stream/", match_stream),
        Route("/api/v1/matches/{match_id:id}/turn", Shortcut(long_poll, django_application)),
        Route("/api/v1/matches/{match_id:id}/moves", Shortcut(move, django_application)),
        Route("/api/games/{game_id:id}/spectate", spectate),
    ],
    redirect_slashes=False,
    default=django_application,
)
