from allauth.account.views import LogoutView
from django.urls import path, re_path

from accounts import views

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-in/sent/", views.link_sent, name="link-sent"),
    re_path(r"^sign-in/(?P<token>[\w-]+)/?$", views.follow_link, name="follow-link"),
    path("sign-out/", LogoutView.as_view(template_name="accounts/sign_out.html"), name="sign-out"),
]
