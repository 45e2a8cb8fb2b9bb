from django.urls import path

from builder.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("new/<slug:game_slug>/", views.new, name="new"),
    path("bin/", views.show_bin, name="bin"),
    path("l/<slug:token>/copy/", views.copy, name="copy"),
    path("l/<slug:token>/delete/", views.delete, name="delete"),
    path("l/<slug:token>/undelete/", views.undelete, name="undelete"),
    path("l/<slug:token>/revoke/", views.revoke, name="revoke"),
    path("l/<slug:token>/erase/", views.erase, name="erase"),
]
