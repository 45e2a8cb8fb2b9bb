from django.urls import path

from builder.editor import views

urlpatterns = [
    path("l/<slug:token>/edit/", views.editor, name="editor"),
    path("l/<slug:token>/complete/", views.complete, name="complete"),
    path("edit/<slug:secret>", views.edit_link, name="edit-link"),
]
