from django.urls import include, path, register_converter

from pages.converters import DateConverter, GameConverter, GameWithWinnerConverter

register_converter(GameConverter, "game")
register_converter(GameWithWinnerConverter, "game_with_winner")
register_converter(DateConverter, "date")

handler400 = "pages.views.errors.bad_request"

urlpatterns = [
    path("", include("pages.urls")),
    path("", include("competitions.ladder.urls")),
    path("", include("competitions.daily.urls")),
    path("", include("competitions.tournaments.urls")),
    path("", include("competitions.assignments.urls")),
    path("", include("coaching.urls")),
    path("", include("cases.urls")),
    path("", include("accounts.urls")),
    path("", include("billing.urls")),
    path("", include("api.urls")),
    path("", include("operations.urls")),
]
