from django.urls import include, path

from competitions.assignments.views import organising, page, steps

assignment_urls = [
    path("", page.assignment_page, name="assignment"),
    path("negotiate/", steps.negotiate, name="assignment-negotiate"),
    path("hand-in/", steps.hand_in, name="hand-in"),
    path("reflection/", steps.reflection, name="reflection"),
    path("edit/", organising.edit, name="edit-assignment"),
    path("play/", organising.play_now, name="play-assignment"),
    path("reveal/", organising.reveal, name="reveal-assignment"),
    path("delete/", organising.delete, name="delete-assignment"),
]

urlpatterns = [
    path("clubs/<int:club_id>/assignments/new/", organising.new, name="new-assignment"),
    path("assignments/<int:assignment_id>/", include(assignment_urls)),
]
