from allauth.account.views import LogoutView
from django.urls import path, re_path

from accounts import email_views, recovery_views, views

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-in/sent/", views.link_sent, name="link-sent"),
    re_path(r"^sign-in/(?P<token>[\w-]+)/?$", views.follow_link, name="follow-link"),
    path("account/email/", email_views.add_email, name="add-email"),
    path("account/email/<token>/", email_views.confirm_email, name="confirm-email"),
    path("account/word/", recovery_views.show_word, name="recovery-word"),
    path("account/word/new/", recovery_views.new_word, name="new-recovery-word"),
    path("come-back/", recovery_views.recover, name="recover"),
    path("sign-out/", LogoutView.as_view(template_name="accounts/sign_out.html"), name="sign-out"),
]
