from django.urls import path

from builder.sharing import pictures, views

urlpatterns = [
    path("l/<slug:token>/", views.share, name="share"),
    path("l/<slug:token>/qr.svg", views.qr_code, name="qr"),
    path("l/<slug:token>/picture.jpg", pictures.picture, name="picture"),
    path("l/<slug:token>/links/", views.manage_links, name="links"),
    path("l/<slug:token>/links/secret/", views.show_edit_link, name="show-edit-link"),
]
