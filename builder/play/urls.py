from django.urls import path

from builder.play import offline, views

urlpatterns = [
    path("l/<slug:token>/play/", views.lobby, name="play"),
    path("l/<slug:token>/play/ready/", views.ready_game, name="ready-game"),
    path("g/<slug:token>/", views.game, name="game"),
    path("g/<slug:token>/board/", views.board, name="board"),
    path("follow/<slug:token>/", views.follow, name="follow"),
    path("follow/<slug:token>/board/", views.followed_board, name="followed-board"),
    path("worker.js", offline.worker, name="worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("offline/", offline.kept, name="offline"),
]
