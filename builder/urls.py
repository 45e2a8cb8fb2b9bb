from django.urls import include, path

from builder import account_urls
from builder.api import api
from builder.play import urls as play_urls
from builder.tables import urls as table_urls
from builder.views import (
    battles,
    campaign,
    completion,
    editor,
    exporting,
    history,
    home,
    importing,
    list_packs,
    rule_pages,
    sharing,
    site,
)

under_a_link = [
    path("", sharing.share, name="share"),
    path("edit/", editor.editor, name="editor"),
    path("complete/", completion.complete, name="complete"),
    path("roster.pdf", exporting.pdf, name="pdf"),
    path("print/", exporting.print_ready, name="print"),
    path("list.txt", exporting.text, name="text"),
    path("list.md", exporting.markdown, name="markdown"),
    path("list.bbcode", exporting.bbcode, name="bbcode"),
    path("list.csv", exporting.spreadsheet, name="csv"),
    *play_urls.under_a_link,
    path("list.json", sharing.data, name="data"),
    path("qr.svg", sharing.qr_code, name="qr"),
    path("copy/", home.copy, name="copy"),
    path("delete/", home.delete, name="delete"),
    path("undelete/", home.undelete, name="undelete"),
    path("campaign/", campaign.campaign, name="campaign"),
    path("diary/", campaign.diary, name="diary"),
    path("erase/", home.erase, name="erase"),
    path("history/", history.history, name="history"),
    path("history/<int:number>/", history.revision, name="revision"),
    path("links/", history.manage_links, name="links"),
    path("packs/", list_packs.list_packs, name="list-packs"),
    path("repair/", home.repair, name="repair"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("robots.txt", site.robots),
    path("healthz", site.healthz, name="healthz"),
    path("l/<slug:token>/", include(under_a_link)),
    path("api/v1/", api.urls),
    path("edit/<slug:secret>", editor.edit_link, name="edit-link"),
    path("new/<slug:game_slug>/", home.new, name="new"),
    path("battle/<slug:game_slug>/", battles.plan, name="plan-battle"),
    path("b/<slug:token>/", battles.show, name="battle"),
    path("b/<slug:token>/briefing.pdf", battles.pdf, name="battle-pdf"),
    path("b/<slug:token>/print/", battles.print_ready, name="battle-print"),
    path("join/<slug:token>/", battles.seat, name="seat"),
    path("join/<slug:token>/build/", battles.build, name="build-side"),
    path("join/<slug:token>/hand-in/", battles.hand_in, name="hand-in"),
    path("import/", importing.page, name="import"),
    *account_urls.urlpatterns,
    *play_urls.urlpatterns,
    *table_urls.urlpatterns,
    path("bin/", home.show_bin, name="bin"),
    path("rules/", rule_pages.index, name="rules"),
    path("rules/<slug:game_slug>/<slug:slug>/", rule_pages.page, name="rule-page"),
    path("language/<slug:language>/", site.switch_language, name="language"),
]
