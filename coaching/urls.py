from django.urls import path

from coaching.views import home, job, replays, review

urlpatterns = [
    path("agents/<slug:slug>/lab/<game:game>/", home.lab, name="lab"),
    path(
        "agents/<slug:slug>/lab/<game:game>/drills/<int:drill_id>/remove/",
        home.forget_drill,
        name="forget-drill",
    ),
    path("matches/<int:match_id>/review/", review.review_again, name="review-again"),
    path("matches/<int:match_id>/moves/<int:step>/what-now/", replays.what_now, name="what-now"),
    path("matches/<int:match_id>/moves/<int:step>/drill/", replays.keep_drill, name="keep-drill"),
    path("lab/<int:job_id>/", job.job_page, name="job"),
    path("lab/<int:job_id>/cancel/", job.cancel, name="cancel-job"),
]
