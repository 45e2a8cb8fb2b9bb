"""Import and export."""

from django.urls import URLPattern, path

from builder.views import exporting

under_a_link: list[URLPattern] = [
    path("roster.pdf", exporting.pdf, name="pdf"),
    path("print/", exporting.print_ready, name="print"),
    path("list.txt", exporting.text, name="text"),
]
urlpatterns: list[URLPattern] = []
