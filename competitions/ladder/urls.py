from django.urls import path
from django.views.generic import RedirectView

from competitions.ladder.views import autoplay, challenges, market, standings
from referee.catalog import INTRO_GAME_KEY

urlpatterns = [
    path("agents/<slug:slug>/ranked/", autoplay.entry_settings, name="entry"),
    path("agents/<slug:slug>/autoplay/", autoplay.switch, name="autoplay"),
    path(
        "agents/<slug:slug>/challenge/<game_with_winner:game>/",
        challenges.challenge_link,
        name="challenge-link",
    ),
    path("agents/<slug:slug>/beat/<game_with_winner:game>/", challenges.beat, name="beat"),
    path("matches/<int:match_id>/predictions/", market.market, name="market"),
    path("matches/<int:match_id>/predictions/stake/", market.stake, name="stake"),
    path("ladder/", RedirectView.as_view(url=f"/ladder/{INTRO_GAME_KEY}/"), name="ladders"),
    path("ladder/<game_with_winner:game>/", standings.ladder, name="ladder"),
    path("points/", standings.points, name="points"),
    path("challenge/<game_with_winner:game>/<token>/", challenges.challenge, name="challenge"),
    path("recaps/<int:recap_id>/", autoplay.recap, name="recap"),
    path("unsubscribe/<token>/", autoplay.unsubscribe, name="unsubscribe"),
]
