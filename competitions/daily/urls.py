from django.urls import path

from competitions.daily import views

urlpatterns = [
    path("agents/<slug:slug>/daily/", views.enter, name="enter-daily"),
    path("daily/", views.daily, name="daily"),
    path("daily/<date:day>/", views.past_day, name="daily-day"),
]
