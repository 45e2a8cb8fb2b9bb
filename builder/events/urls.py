from django.urls import path

from builder.events import arranging, desk, entering, playing, views

urlpatterns = [
    path("e/<slug:token>/", views.show, name="event"),
    path("e/<slug:token>/standings.csv", views.standings_file, name="event-csv"),
    path("e/<slug:token>/lists/<int:number>/", views.entry_list, name="entry-list"),
    path("e/<slug:token>/matches/<int:number>/", views.report, name="report-result"),
    path("e/<slug:token>/matches/<int:number>/play/", playing.play, name="play-match"),
    path("e/<slug:token>/battles/", arranging.propose, name="propose-battle"),
    path("e/<slug:token>/battles/<int:number>/", arranging.answer, name="answer-battle"),
    path("e/<slug:token>/desk/battles/", arranging.arrange, name="arrange-battle"),
    path("enter/<slug:token>/", entering.join, name="enter-event"),
    path("e/<slug:token>/list/", entering.choose, name="choose-entry"),
    path("e/<slug:token>/build/", entering.build, name="build-entry"),
    path("e/<slug:token>/hand-in/", entering.hand_in, name="hand-in-entry"),
    path("e/<slug:token>/withdraw/", entering.withdraw, name="withdraw-entry"),
    path("event/<slug:game_slug>/", desk.plan, name="plan-event"),
    path("organise/<slug:token>", desk.organiser_link, name="organiser-link"),
    path("e/<slug:token>/desk/", desk.show, name="desk"),
    path("e/<slug:token>/desk/settings/", desk.amend, name="amend-event"),
    path("e/<slug:token>/desk/entries/", desk.set_open, name="open-entries"),
    path("e/<slug:token>/desk/add/", desk.add, name="add-entry"),
    path("e/<slug:token>/desk/players/<int:number>/", desk.decide, name="decide-entry"),
    path("e/<slug:token>/desk/pair/", desk.pair, name="pair-round"),
    path("e/<slug:token>/desk/unpair/", desk.unpair, name="unpair-round"),
    path("e/<slug:token>/desk/swap/", desk.swap, name="swap-players"),
    path("e/<slug:token>/desk/matches/<int:number>/", desk.set_result, name="set-result"),
    path("e/<slug:token>/desk/erase/", desk.erase, name="erase-event"),
    path("e/<slug:token>/desk/lists.pdf", desk.pdf, name="event-pdf"),
    path("e/<slug:token>/desk/print/", desk.print_ready, name="event-print"),
]
