from django.urls import path

from builder.archive import views

urlpatterns = [
    path("account/archive.zip", views.download_archive, name="archive"),
    path("account/load/", views.load_archive, name="load-archive"),
]
