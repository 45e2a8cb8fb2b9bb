from django.urls import path

from builder.variants import views

urlpatterns = [
    path("l/<slug:token>/copy/", views.copy, name="copy"),
    path("l/<slug:token>/variant/", views.copy, name="variant"),
    path("l/<slug:token>/compare/", views.compare, name="compare"),
]
