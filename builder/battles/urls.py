from django.urls import path

from builder.battles import previews, views

urlpatterns = [
    path("battle/<slug:game_slug>/", views.plan, name="plan-battle"),
    path("b/<slug:token>/", views.show, name="battle"),
    path("b/<slug:token>/picture.jpg", previews.picture, name="battle-picture"),
    path("b/<slug:token>/play/", views.play, name="play-battle"),
    path("b/<slug:token>/next-round/", views.next_round, name="next-round"),
    path("b/<slug:token>/invitation/", views.invitation, name="invitation"),
    path("b/<slug:token>/free/", views.free, name="free-seat"),
    path("b/<slug:token>/briefing.pdf", views.pdf, name="battle-pdf"),
    path("b/<slug:token>/print/", views.print_ready, name="battle-print"),
    path("join/<slug:token>/", views.seat, name="seat"),
    path("join/<slug:token>/accept/", views.accept, name="accept-seat"),
    path("join/<slug:token>/build/", views.build, name="build-side"),
    path("join/<slug:token>/hand-in/", views.hand_in, name="hand-in"),
    path("join/<slug:token>/withdraw/", views.withdraw, name="withdraw"),
]
