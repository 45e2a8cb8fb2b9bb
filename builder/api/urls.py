from django.urls import path

from builder.api import views

urlpatterns = [
    path("api/v1/", views.api.urls),
]
