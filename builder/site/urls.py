from django.urls import path

from builder.site import hubs, views

urlpatterns = [
    path("robots.txt", views.robots),
    path("healthz", views.healthz, name="healthz"),
    path("games/", hubs.games, name="games"),
    # Where the score sheets were listed, and may be bookmarked.
    path("tables/", hubs.games),
    path("club/", hubs.club, name="club"),
    path("rules/", views.rule_index, name="rules"),
    path("rules/<slug:game_slug>/<slug:slug>/", views.rule_page, name="rule-page"),
    path("rules/search/", views.rule_search, name="rule-search"),
    path("rules/<slug:game_slug>/aid/play-aid.pdf", views.aid_pdf, name="aid-pdf"),
    path("rules/<slug:game_slug>/aid/print/", views.aid_page, name="aid-print"),
    path("language/<slug:language>/", views.switch_language, name="language"),
]
