from django.urls import path

from builder.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.start, name="start"),
    path("new/<slug:game_slug>/", views.new, name="new"),
    path("new/<slug:game_slug>/<str:starter_id>/", views.preview, name="starter"),
    path("bin/", views.show_bin, name="bin"),
    path("l/<slug:token>/file/", views.file_list, name="file-list"),
    path("l/<slug:token>/delete/", views.delete, name="delete"),
    path("l/<slug:token>/undelete/", views.undelete, name="undelete"),
    path("l/<slug:token>/revoke/", views.revoke, name="revoke"),
    path("l/<slug:token>/erase/", views.erase, name="erase"),
]
