import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings as django_settings
from django.test import Client

from builder.models import Usage
from builder.pdf import jobs, printing
from builder.pdf.errors import PdfError
from builder.pdf.pool import Pool
from builder.pdf.printing import Printable, PrintOptions
from builder.pdf.queue import QUEUE
from builder.web import rate_limits
from tests.lists import kampfgruppe
from tests.serving import eventually


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(printing, "POOL", Pool(django_settings.STATICFILES_DIRS[0]))
    yield printing.POOL
    printing.POOL.close()


@pytest.fixture
def made(monkeypatch, pool):
    pages = []
    monkeypatch.setattr(pool, "print", lambda html, attached: pages.append(html) or b"%PDF")
    return pages


def test_only_an_editor_starts_a_worker_and_his_pdf_uses_it(player, stranger, pool, settings):
    token = player.own(kampfgruppe())
    player.editor(token)
    settings.PDF_WARM_UP = True
    for page in ("", "edit/", "print/"):
        stranger.get(f"/l/{token}/{page}")
    assert pool.idle == {}
    player.editor(token)
    (worker,) = pool.idle
    player.editor(token)
    assert player.pdf(token).startswith(b"%PDF")
    assert (list(pool.idle), worker.jobs) == ([worker], 1)


def test_an_unwanted_worker_stops_and_editing_keeps_one(pool):
    pool.warm_up()
    ((worker, first_timer),) = pool.idle.items()
    pool.warm_up()
    first_timer.join()
    assert list(pool.idle) == [worker]
    pool.idle_seconds = 0.05
    pool.warm_up()
    eventually(lambda: worker.process.poll() is not None)
    assert pool.idle == {}


def test_closing_stops_a_busy_worker_and_starts_no_other(pool):
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(pool.print, "<p>a</p>" * 40_000)
        eventually(lambda: pool.busy)
        (worker,) = pool.busy
        pool.close()
    with pytest.raises(PdfError, match="stopping"):
        job.result()
    pool.warm_up()
    assert (worker.process.poll() is None, pool.idle) == (False, {})


def test_a_prepared_pdf_is_made_and_counted_once(player, made, settings):
    token, reader = player.own(kampfgruppe()), Client(enforce_csrf_checks=True)
    settings.RATE_LIMITS = {"pdfs": 1}
    Usage.objects.all().delete()
    assert reader.get(f"/l/{token}/print/prepare/").status_code == 405
    assert made == []
    for paper in ("letter", "letter", "a4"):
        assert reader.post(f"/l/{token}/print/prepare/?lang=fr&paper={paper}").status_code == 204
    assert len(made) == 1
    assert reader.get(f"/l/{token}/roster.pdf?lang=fr&paper=letter").content == b"%PDF"
    assert (len(made), Usage.objects.get().used) == (1, 1)
    assert player.get(f"/l/{token}/roster.pdf?lang=fr").status_code == 429
    player.post(f"/l/{token}/delete/")
    assert reader.post(f"/l/{token}/print/prepare/").status_code == 404


@pytest.mark.parametrize(
    ("trouble", "counted"), [(None, 1), (PdfError("failed"), 2), (rate_limits.OverLimit("his own", 60), 2)]
)
def test_a_download_waits_for_the_job_under_way_and_does_not_share_its_failure(made, monkeypatch, trouble, counted):
    started, spent = threading.Event(), []

    def spend(_limit):
        spent.append(1)
        if not started.is_set():
            started.set()
            eventually(lambda: len(QUEUE.requests) == 2)
            if trouble:
                raise trouble

    monkeypatch.setattr(jobs, "catalogue_version", str)
    monkeypatch.setattr(rate_limits.RateLimit, "spend", spend)
    page = Printable("Title", "pdf/page.html", {})
    job = jobs.Job("http://testserver/", repr(trouble), lambda: (page.pdf(PrintOptions(), link=None), page.title))
    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(job.get_file)
        assert started.wait(30)
        second = threads.submit(job.get_file)
    assert (first.exception(), len(spent), QUEUE.requests) == (trouble, counted, [])
    assert (second.result(), len(made)) == ((b"%PDF", "Title"), 1)
