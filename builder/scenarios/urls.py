from django.urls import path

from builder.scenarios import views

urlpatterns = [
    path("scenario/<slug:game_slug>/armies.json", views.export, name="scenario-pack"),
    path("scenario/<slug:game_slug>/<slug:scenario_id>/", views.show, name="scenario"),
    path("scenario/<slug:game_slug>/<slug:scenario_id>/play/", views.play, name="play-scenario"),
    path("scenario/<slug:game_slug>/<slug:scenario_id>/enter/", views.enter, name="enter-army"),
    path("scenario/<slug:game_slug>/<slug:scenario_id>/figures/", views.fill_in, name="scenario-figures"),
    path("scenario/<slug:game_slug>/<slug:scenario_id>/load/", views.load, name="load-armies"),
]
