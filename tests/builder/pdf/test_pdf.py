import io

import pypdf
import pypdfium2
import pytest
import zxingcpp
from django.conf import settings as django_settings

from builder.pdf import printing, queue
from builder.pdf.errors import PdfError
from builder.pdf.pool import Pool
from builder.pdf.worker import is_static_file
from tests.lists import fifteen, kampfgruppe, loaded, member, warband
from tests.player import pdf_pages, soup, words

STATIC = django_settings.STATICFILES_DIRS[0]


def picture(content, dpi=150):
    return pypdfium2.PdfDocument(content)[0].render(scale=dpi / 72, grayscale=True).to_pil()


def test_the_roster_holds_what_a_player_needs(player):
    (page,) = pdf_pages(player.pdf(player.own(kampfgruppe())))
    for expected in (
        "Kampfgruppe Adler",
        "121 / 200 pts",
        "Test to flee once losses reach 2 of 4, on Pluck 5 (Adler).",
        "1. Adler Leutnant Leader 6” 4+ 4+ 3 4 2 2 5 1 2",
        "Loader: Klein",
        "LMG 32” 4 large template all −1 / −1",
        "True Grit. Re-rolls",
    ):
        assert expected in page
    assert "Stealthy" not in page


def test_the_roster_numbers_every_man_and_labels_a_leader_whatever_his_rule_is_called(player):
    (starter,) = (starter for starter in loaded(kampfgruppe())[2].starters if starter.id == "japan")
    band = warband("japan") | starter.content()
    page = soup(player.get(f"/l/{player.own(band)}/print/"))
    rows = [" ".join(row.text.split()) for row in page.select(".figures")]
    numbers = {row.split(".")[0] for row in rows} | {box.text for box in page.select(".box")}
    assert {str(number) for number in range(1, len(band["members"]) + 1)} <= numbers
    assert [row.split(".")[0] for row in rows if "Leader" in row] == ["1"]


def test_a_pdf_is_tagged_and_its_only_figure_is_described(player):
    root = pypdf.PdfReader(io.BytesIO(player.pdf(player.own(kampfgruppe()), layout="cards", lang="fr"))).root_object
    tags = [root["/StructTreeRoot"]]
    for tag in tags:
        tags += [kid for child in tag.get("/K", []) if isinstance(kid := child.get_object(), dict)]
    assert root["/Lang"] == "fr"
    assert {"/H1", "/Table", "/P"} <= {tag.get("/S") for tag in tags}
    assert ["QR" in tag.get("/Alt", "") for tag in tags if tag.get("/S") == "/Figure"] == [True]


def test_french_on_letter_paper_without_the_appendix(player):
    content = player.pdf(player.own(kampfgruppe()), lang="fr", paper="letter", appendix="0")
    assert pypdfium2.PdfDocument(content)[0].get_size() == (612, 792)
    assert "Mitrailleuse LMG" in pdf_pages(content)[0]
    assert "RÈGLES UTILISÉES" not in pdf_pages(content)[0]


def test_identical_soldiers_share_a_row_with_boxes_for_each(player):
    (page,) = pdf_pages(player.pdf(player.own(warband("ussr", *["krasnoarmeyets rifle"] * 6))))
    assert "Krasnoarmeyets × 6" in page
    assert ("Wounds 1 2 3 4 5 6" in page, page.count("Wounds 1")) == (True, 1)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_fifteen_long_members_take_two_pages_and_none_is_split(player, paper):
    band = fifteen(name="W" * 100)
    for number, man in enumerate(band["members"]):
        man |= {"name": f"Top{number}x " + "Wolfeschlegel " * 6, "notes": "longue note " * 5 + f"End{number}x"}
    pages = pdf_pages(player.pdf(player.own(band), paper=paper, lang="fr", appendix="0"))
    assert len(pages) == 2
    for number in range(15):
        assert any(f"Top{number}x" in page and f"End{number}x" in page for page in pages)


def test_a_long_note_goes_to_the_appendix(player):
    token = player.own(warband("germany", member("leutnant*", notes="word " * 390 + "finis")))
    assert "finis" in " ".join(pdf_pages(player.pdf(token)))
    assert "word" not in " ".join(pdf_pages(player.pdf(token, appendix="0")))


def test_accented_and_cyrillic_names_print_in_our_fonts(player):
    content = player.pdf(player.own(warband("ussr", member("serzhant*", name="Фёдоров Łęcki"), name="Отряд Éloïse")))
    assert "Отряд Éloïse" in pdf_pages(content)[0]
    assert "Фёдоров Łęcki" in pdf_pages(content)[0]
    texts = pypdfium2.PdfDocument(content)[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    families = {text.get_font().get_base_name().partition("+")[2].split("-")[0] for text in texts}
    assert families == {"Oswald", "PT", "IBM", "Marks"}


def test_the_qr_code_scans_from_a_print_and_follows_the_address(player, settings):
    token = player.own(kampfgruppe())
    for settings.BASE_URL in ("http://192.168.1.20:8000", "https://lists.wargames-club-of-somewhere.example.org"):
        (code,) = zxingcpp.read_barcodes(picture(player.pdf(token)))
        assert code.text == f"{settings.BASE_URL}/l/{token}/"


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_the_paper_is_white(player, layout):
    shades = picture(player.pdf(player.own(fifteen()), layout=layout)).histogram()
    assert shades[255] / sum(shades) > 0.85


def test_a_pdf_is_made_once_and_not_served_after_its_list_is_deleted(player, monkeypatch):
    token, made = player.own(kampfgruppe()), []
    monkeypatch.setattr(printing.POOL, "print", lambda html, attached: made.append(html) or b"%PDF")
    for query in ({}, {"crawler": "1"}, {"paper": "papyrus"}, {"lang": "fr"}):
        player.pdf(token, **query)
    assert len(made) == 2
    player.post(f"/l/{token}/delete/")
    assert player.get(f"/l/{token}/roster.pdf").status_code == 404


def test_without_pango_the_print_ready_page_and_the_command_are_offered(player, monkeypatch, tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(printing, "POOL", Pool(STATIC))
    response = player.get(f"/l/{player.own(kampfgruppe())}/roster.pdf?lang=en")
    assert response.status_code == 503
    assert "install" in words(response)
    assert "Weber" in words(player.get(soup(response).select_one("main a")["href"]))


def test_a_worker_is_killed_at_its_time_limit_and_replaced():
    pool = Pool(STATIC, seconds=0.001)
    with pytest.raises(PdfError, match="too long"):
        pool.print("<p>slow")
    pool.seconds = 120
    assert pool.print("<p>fine").startswith(b"%PDF")
    pool.close()


def test_a_worker_is_recycled():
    pool = Pool(STATIC, jobs_each=2)
    pool.print("<p>one")
    (worker,) = pool.idle
    pool.print("<p>two")
    assert (pool.idle, worker.process.poll() is None) == ({}, False)


def test_a_full_queue_refuses_at_once_but_serves_the_cache(player, monkeypatch):
    token = player.own(kampfgruppe())
    content = player.pdf(token)
    monkeypatch.setattr(queue, "PLACES", 0)
    assert player.pdf(token) == content
    response = player.get(f"/l/{token}/roster.pdf?paper=letter")
    assert (response.status_code, "many PDFs" in words(response)) == (503, True)


def test_a_worker_reads_only_our_static_files():
    assert is_static_file((STATIC / "css/print.css").as_uri(), STATIC)
    for url in (f"{STATIC.as_uri()}/../manage.py", "http://localhost/static/css/print.css", f"file://host{STATIC}/x"):
        assert not is_static_file(url, STATIC)
