from django.urls import path

from builder.exchange import views
from builder.exchange.import_page import import_page

urlpatterns = [
    path("import/", import_page, name="import"),
    path("l/<slug:token>/roster.pdf", views.pdf, name="pdf"),
    path("l/<slug:token>/print/prepare/", views.prepare_pdf, name="prepare-pdf"),
    path("l/<slug:token>/print/", views.print_ready, name="print"),
    path("l/<slug:token>/line-up/", views.line_up, name="line-up"),
    path("l/<slug:token>/list.json", views.data, name="data"),
    path("l/<slug:token>/list.txt", views.text, name="text"),
    path("l/<slug:token>/list.md", views.markdown, name="markdown"),
    path("l/<slug:token>/list.bbcode", views.bbcode, name="bbcode"),
    path("l/<slug:token>/discord.txt", views.post_view("discord"), name="discord-post"),
    path("l/<slug:token>/whatsapp.txt", views.post_view("whatsapp"), name="whatsapp-post"),
    path("l/<slug:token>/forum.txt", views.post_view("forum"), name="forum-post"),
    path("l/<slug:token>/list.csv", views.spreadsheet, name="csv"),
]
