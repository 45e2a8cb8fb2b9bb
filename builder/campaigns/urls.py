from django.urls import path

from builder.campaigns import report_views, views

urlpatterns = [
    path("l/<slug:token>/campaign/", views.campaign, name="campaign"),
    path("l/<slug:token>/diary/", views.diary, name="diary"),
    path("l/<slug:token>/reports/<int:battle>/", report_views.report_page, name="report"),
    path("l/<slug:token>/reports/<int:battle>/picture.jpg", report_views.report_picture, name="report-picture"),
]
