from django.urls import path

from coaching.views import job, past_tests, practice, replays, review

urlpatterns = [
    path("agents/<slug:slug>/lab/<game:game>/", past_tests.past_tests, name="lab"),
    path("agents/<slug:slug>/practice/<game:game>/", practice.practice, name="practice"),
    path(
        "agents/<slug:slug>/history/<slug:text_key>/<int:number>/test/",
        past_tests.test_version,
        name="test-version",
    ),
    path("matches/<int:match_id>/review/", review.review_again, name="review-again"),
    path("matches/<int:match_id>/moves/<int:step>/drill/", replays.keep_position, name="keep"),
    path("lab/<int:job_id>/", job.job_page, name="job"),
    path("lab/<int:job_id>/go-on/", job.go_on, name="go-on-testing"),
    path("lab/<int:job_id>/cancel/", job.cancel, name="cancel-job"),
]
