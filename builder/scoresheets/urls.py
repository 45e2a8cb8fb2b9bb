from django.urls import path

from builder.scoresheets import prints, views

urlpatterns = [
    path("tables/missions/", views.missions, name="missions"),
    path("tables/missions/cards.pdf", prints.cards_pdf, name="mission-cards"),
    path("tables/missions/print/", prints.cards_page),
    path("tables/rally/", views.rally, name="rally"),
    path("follow/<slug:token>/sheet.pdf", prints.sheet_pdf),
    path("follow/<slug:token>/print/", prints.sheet_page),
]
