from django.urls import path

from builder.variants import views

urlpatterns = [
    path("l/<slug:token>/variant/", views.variant, name="variant"),
    path("l/<slug:token>/compare/", views.compare, name="compare"),
]
