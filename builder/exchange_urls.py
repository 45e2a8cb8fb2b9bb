"""Import and export."""

from django.urls import URLPattern, path

from builder.views import exporting, importing

under_a_link: list[URLPattern] = [
    path("roster.pdf", exporting.pdf, name="pdf"),
    path("print/", exporting.print_ready, name="print"),
    path("list.txt", exporting.text, name="text"),
    path("list.md", exporting.markdown, name="markdown"),
    path("list.bbcode", exporting.bbcode, name="bbcode"),
    path("list.csv", exporting.spreadsheet, name="csv"),
]
urlpatterns: list[URLPattern] = [path("import/", importing.page, name="import")]
