from typing import cast

from django.core.asgi import get_asgi_application
from starlette.routing import Route, Router
from starlette.types import ASGIApp

django_application = get_asgi_application()

# Only now are Django's apps loaded.
from pages.stream import match_stream  # noqa: E402

application = Router(
    [Route("/matches/{match_id:int}/stream/", match_stream)],
    redirect_slashes=False,
    default=cast(ASGIApp, django_application),
)
