from django.urls import path

from builder.photos import choosing, serving

urlpatterns = [
    path("l/<slug:token>/photo/", choosing.choose_photo, name="choose-photo"),
    path("l/<slug:token>/photos/<slug:photo_id>.<slug:ending>", serving.list_photo, name="photo"),
    path("g/<slug:token>/photos/<slug:photo_id>.<slug:ending>", serving.game_photo, name="game-photo"),
    path("follow/<slug:token>/photos/<slug:photo_id>.<slug:ending>", serving.followed_photo, name="followed-photo"),
]
