from django.urls import path

from builder.history import views

urlpatterns = [
    path("l/<slug:token>/history/", views.history, name="history"),
    path("l/<slug:token>/history/<int:number>/", views.revision, name="revision"),
    path("l/<slug:token>/repair/", views.repair, name="repair"),
]
