from django.urls import include, path

from competitions.tournaments.views import (
    chairs,
    debrief,
    featured,
    organising,
    places,
    private_table,
    screen,
    tournament,
)

tournament_urls = [
    path("", tournament.tournament_page, name="tournament"),
    path("enter/", tournament.enter, name="enter-tournament"),
    path("withdraw/", tournament.withdraw, name="withdraw"),
    path("crosstable/", tournament.crosstable_page, name="crosstable"),
    path("standings.csv", tournament.standings_csv, name="standings-csv"),
    path("matches.csv", tournament.matches_csv, name="matches-csv"),
    path("matches.jsonl", tournament.match_files, name="tournament-files"),
    path("screen/", screen.screen, name="big-screen"),
    path("screen/featured/", featured.featured, name="featured"),
    path("debrief/", debrief.debrief, name="tournament-debrief"),
    path("debrief/screen/", debrief.debrief, {"on_screen": True}, name="tournament-debrief-screen"),
    path("edit/", organising.edit, name="edit-tournament"),
    path("everyone/", organising.enter_everyone, name="enter-everyone"),
    path("place/", places.give_place, name="give-place"),
    path("go/", organising.go_on, name="go-on"),
    path("break/", organising.ask_for_break, name="ask-for-break"),
    path("end/", organising.end, name="end-tournament"),
]

urlpatterns = [
    path("tournaments/new/", organising.new, name="new-tournament"),
    path("clubs/<int:club_id>/tournaments/new/", organising.new, name="new-tournament"),
    path("tournaments/<int:tournament_id>/", include(tournament_urls)),
    path("agents/<slug:slug>/table/<game:game>/", private_table.open_table, name="open-table"),
    path("tables/<slug:table_token>/", private_table.table_page, name="private-table"),
    path("tables/<slug:table_token>/seat/", private_table.take_seat, name="take-seat"),
    path("tables/<slug:table_token>/leave/", private_table.free_seat, name="free-seat"),
    path("tables/<slug:table_token>/allow/", private_table.allow_back, name="allow-back"),
    path("tables/<slug:table_token>/play/", private_table.play, name="play-table"),
    path("tables/<slug:table_token>/start/", chairs.play, name="start-in-person"),
    path("tables/<slug:table_token>/get-up/", chairs.get_up, name="get-up"),
]
