from django.urls import path

from builder.odds import views

urlpatterns = [
    path("l/<slug:token>/odds/", views.odds, name="odds"),
    path("g/<slug:token>/odds/", views.game_odds, name="game-odds"),
]
