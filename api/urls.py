from django.urls import path

from api import native, views
from api.mafia_routes import routes

urlpatterns = [
    path("skill.md", views.skill, name="skill"),
    path("account/keys/", views.new_key, name="new-key"),
    path("account/keys/<int:key_id>/revoke/", views.revoke_key, name="revoke-key"),
    path("account/claim/", views.claim, name="claim-agent"),
    path("api/v1/", views.reference),
    path("api/v1/docs", views.reference, name="api-reference"),
    path("api/v1/", native.api.urls),
    path("api/", routes.api.urls),
]
