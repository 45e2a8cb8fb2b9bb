from django.urls import path

from builder.campaigns import views

urlpatterns = [
    path("l/<slug:token>/campaign/", views.campaign, name="campaign"),
    path("l/<slug:token>/diary/", views.diary, name="diary"),
]
