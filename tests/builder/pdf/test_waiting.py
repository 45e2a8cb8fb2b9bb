import threading
from concurrent.futures import Future, ThreadPoolExecutor

import pytest
from django.conf import settings as django_settings
from django.test import Client

from builder.models import Usage
from builder.pdf import jobs, printing
from builder.pdf.pool import PdfError, Pool
from builder.pdf.printing import Printable, PrintOptions
from builder.web import rate_limits
from tests.lists import kampfgruppe


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(printing, "POOL", Pool(django_settings.STATICFILES_DIRS[0]))
    yield printing.POOL
    printing.POOL.stop()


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
    assert pool.idle == []
    player.editor(token)
    (worker,) = pool.idle
    player.editor(token)
    assert player.pdf(token).startswith(b"%PDF")
    assert (pool.idle, worker.jobs) == ([worker], 1)


def test_an_unwanted_worker_stops_and_editing_keeps_one(pool):
    pool.warm_up()
    (worker,) = pool.idle
    worker.kept_until = 0
    pool.warm_up()
    pool.sweeper.cancel()
    pool.sweep()
    assert pool.idle == [worker]
    pool.stop()
    pool.idle_seconds = 0.05
    pool.warm_up()
    while sweeper := pool.sweeper:
        sweeper.join()
    assert pool.idle == []


def test_a_prepared_pdf_is_made_and_counted_once(player, made, settings):
    token, reader = player.own(kampfgruppe()), Client(enforce_csrf_checks=True)
    settings.RATE_LIMITS = {"pdfs": 1}
    Usage.objects.all().delete()
    assert reader.get(f"/l/{token}/print/prepare/").status_code == 405
    assert made == []
    for paper in ("letter", "letter", "a4"):
        assert reader.post(f"/l/{token}/print/prepare/?lang=fr&paper={paper}").status_code == 204
    assert len(made) == 1
    assert player.pdf(token, lang="fr", paper="letter") == b"%PDF"
    assert (len(made), Usage.objects.get().used) == (1, 1)
    assert player.get(f"/l/{token}/roster.pdf?lang=fr").status_code == 429
    player.post(f"/l/{token}/delete/")
    assert reader.post(f"/l/{token}/print/prepare/").status_code == 404


@pytest.mark.parametrize(
    ("trouble", "counted"), [(None, 1), (PdfError("failed"), 1), (rate_limits.OverLimit("his own", 60), 2)]
)
def test_a_download_joins_the_job_under_way(made, monkeypatch, trouble, counted):
    started, joined, spent = threading.Event(), threading.Event(), []

    class Watched(Future):
        def result(self):
            joined.set()
            return super().result()

    def spend(_limit):
        spent.append(1)
        if not started.is_set():
            started.set()
            assert joined.wait(30)
            if trouble:
                raise trouble

    monkeypatch.setattr(jobs, "Future", Watched)
    monkeypatch.setattr(jobs, "catalogue_version", str)
    monkeypatch.setattr(rate_limits.RateLimit, "spend", spend)
    job = jobs.Job("http://testserver/", repr(trouble), PrintOptions(), lambda: Printable("Title", "pdf/page.html", {}))
    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(job.result)
        assert started.wait(30)
        second = threads.submit(job.result)
    assert (first.exception(), len(spent), jobs.UNDER_WAY) == (trouble, counted, {})
    if isinstance(trouble, PdfError):
        assert second.exception() is trouble
    else:
        assert (second.result(), len(made)) == ((b"%PDF", "Title"), 1)
