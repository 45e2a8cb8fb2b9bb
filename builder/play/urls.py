from django.urls import URLPattern

under_a_link: list[URLPattern] = []
urlpatterns: list[URLPattern] = []
