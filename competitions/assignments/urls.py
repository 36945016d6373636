from django.urls import include, path

from competitions.assignments.views import debrief, gradebook, organising, page, steps

assignment_urls = [
    path("", page.assignment_page, name="assignment"),
    path("negotiate/", steps.negotiate, name="assignment-negotiate"),
    path("hand-in/", steps.hand_in, name="hand-in"),
    path("reflection/", steps.reflection, name="reflection"),
    path("debrief/", debrief.debrief, name="assignment-debrief"),
    path("debrief/screen/", debrief.debrief, {"on_screen": True}, name="assignment-debrief-screen"),
    path("gradebook/", gradebook.gradebook_page, name="gradebook"),
    path("gradebook.csv", gradebook.download, name="gradebook-csv"),
    path("edit/", organising.edit, name="edit-assignment"),
    path("play/", organising.play_now, name="play-assignment"),
    path("reveal/", organising.reveal, name="reveal-assignment"),
    path("delete/", organising.delete, name="delete-assignment"),
]

urlpatterns = [
    path("clubs/<int:club_id>/assignments/new/", organising.new, name="new-assignment"),
    path("assignments/<int:assignment_id>/", include(assignment_urls)),
]
