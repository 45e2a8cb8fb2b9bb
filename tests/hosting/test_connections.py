"""A process has many more threads than it may have connections to PostgreSQL."""

from tests.clients import Browser, Editor
from tests.held_pdfs import crowd_the_queue
from tests.lists import kampfgruppe

OTHERS = "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"


def test_a_full_pdf_queue_takes_no_more_than_twelve_connections(install, tmp_path):
    site, counts = install("postgresql", ready=True), []
    with site.serving(PYTHONPATH=str(tmp_path)) as server:
        crowd_the_queue(server.address, tmp_path, meanwhile=lambda: counts.append(site.sql(OTHERS)[0][0]))
    assert 0 < counts[0] <= 12


def test_a_download_gives_its_connection_back(install):
    with install("postgresql", ready=True).serving() as server:
        browser = Browser(server.address)
        browser.fetch("/")
        browser.submit("/new/warband/", {"blank": "germany"})
        for _ in range(14):
            assert browser.fetch("/account/archive.zip").startswith(b"PK")
        Editor.of_new(server.address, kampfgruppe()).edit("rename?value=After")


def test_the_guides_database_is_in_utf8_on_a_server_with_no_locale(install):
    assert install("postgresql").sql("SHOW server_encoding") == [("UTF8",)]
