from typing import cast

from django.core.asgi import get_asgi_application
from starlette.routing import Route, Router
from starlette.types import ASGIApp

django_application = cast(ASGIApp, get_asgi_application())

# Only now are Django's apps loaded.
from api.long_poll import LongPoll  # noqa: E402
from api.mafia_routes.spectate import spectate  # noqa: E402
from pages.stream import match_stream  # noqa: E402

application = Router(
    [
        Route("/matches/{match_id:int}/stream/", match_stream),
        Route("/api/v1/matches/{match_id:int}/turn", LongPoll(django_application)),
        Route("/api/games/{game_id:int}/spectate", spectate),
    ],
    redirect_slashes=False,
    default=django_application,
)
