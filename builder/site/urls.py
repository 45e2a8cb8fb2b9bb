from django.urls import path

from builder.site import views

urlpatterns = [
    path("robots.txt", views.robots),
    path("healthz", views.healthz, name="healthz"),
    path("rules/", views.rule_index, name="rules"),
    path("rules/<slug:game_slug>/<slug:slug>/", views.rule_page, name="rule-page"),
    path("language/<slug:language>/", views.switch_language, name="language"),
]
