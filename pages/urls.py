from django.urls import include, path
from django.views.generic import TemplateView

from pages.views import (
    account,
    agent,
    dashboard,
    editor,
    history,
    match,
    public,
    report,
)

agent_urls = [
    path("", agent.agent_page, name="agent"),
    path("versions/<slug:text_key>/", agent.agent_page, name="versions"),
    path("report/", report.report_agent, name="report-agent"),
    path("settings/", agent.agent_settings, name="agent-settings"),
    path("play/<game:game>/", dashboard.play, name="play"),
    path("coach/<game:game>/", editor.editor, name="editor"),
    path("coach/<game:game>/reading/", editor.reading, name="reading"),
    path("coach/<game:game>/autosave/", editor.autosave, name="autosave"),
    path("coach/<game:game>/drafts/", editor.choose_draft, name="choose-draft"),
    path("coach/<game:game>/test/", editor.test_draft, name="test-draft"),
    path("history/<slug:text_key>/", history.history, name="history"),
    path("history/<slug:text_key>/<int:number>/restore/", history.restore_version, name="restore"),
]

urlpatterns = [
    path("", public.home, name="home"),
    path("how-to-play/", TemplateView.as_view(template_name="pages/how.html"), name="how-to-play"),
    path("faq/", TemplateView.as_view(template_name="pages/faq.html"), name="faq"),
    path("privacy/", TemplateView.as_view(template_name="pages/privacy.html"), name="privacy"),
    path("terms/", TemplateView.as_view(template_name="pages/terms.html"), name="terms"),
    path("conduct/", TemplateView.as_view(template_name="pages/conduct.html"), name="conduct"),
    path("limits/", public.limits, name="limits"),
    path("rules/", TemplateView.as_view(template_name="pages/games.html"), name="games"),
    path("rules/<game:game>/", public.rules, name="rules"),
    path("agents/", public.house, name="house"),
    path("dashboard/", dashboard.dashboard, name="dashboard"),
    path("welcome/", dashboard.onboarding, name="onboarding"),
    path("account/", account.account, name="account"),
    path("account/data.json", account.download_data, name="download-data"),
    path("account/delete/", account.delete_account, name="delete-account"),
    path("account/screening/", account.screening, name="screening"),
    path("account/screening/<int:flag_id>/second-look/", account.second_look, name="second-look"),
    path("agents/<slug:slug>/", include(agent_urls)),
    path("matches/", public.match_list, name="matches"),
    path("matches/<int:match_id>/", match.match_page, name="match"),
    path("matches/<int:match_id>/live/", match.live_update, name="match-live"),
    path("matches/<int:match_id>/revision/", match.revision, name="match-revision"),
    path("matches/<int:match_id>/card.png", match.card, name="match-card"),
    path("matches/<int:match_id>/report/", report.report, name="report"),
    path("", include("pages.views.clubs.urls")),
    path("matches/<int:match_id>.json", match.download, name="match-json"),
]
