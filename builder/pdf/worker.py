"""A process that turns HTML into a PDF or a picture, one job at a time. It imports neither Django nor Muster.

WeasyPrint's fonts and PDFium are not safe to share between threads, and a thread cannot be stopped at a time limit.
"""

import gc
import io
import os
import pickle
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

STYLESHEETS = ("css/fonts.css", "css/print.css")
# A QR code, and a photo.
EMBEDDED_PICTURES = ("data:image/png;", "data:image/jpeg;")
POSTER_STYLESHEETS = ("css/pictures.css", "css/poster.css")
# Some chats show no larger picture. Only very grainy photos need less than the first quality.
MOST_PICTURE_BYTES = 290_000
JPEG_QUALITIES = (90, 75, 50, 20)
POINTS_PER_PIXEL = 0.75
# A first layout loads each font, and much of WeasyPrint.
PRELOAD_PAGE = """<html lang="en" class="a4"><h1>Muster</h1><p style="background: url(img/emblems/star.svg)">a</p>
<table><tr><th>a<td><b>b</b> <em>c</em> <span class="points">1</span> □</table>"""


def is_static_file(url: str, static_dir: Path) -> bool:
    """Tell whether an address names a file in Muster's static folder."""
    parts = urlsplit(url)
    local = parts.scheme == "file" and not parts.netloc
    return local and Path(url2pathname(parts.path)).resolve().is_relative_to(static_dir)


class Renderer:
    """WeasyPrint with our stylesheets and fonts loaded. It may read no file but our static ones."""

    def __init__(self, static_dir: Path) -> None:
        import weasyprint
        from weasyprint.text.fonts import FontConfiguration

        class StaticFilesOnly(weasyprint.URLFetcher):  # type: ignore[misc]
            def fetch(self, url: str, headers: Any = None) -> Any:
                if not (url.startswith(EMBEDDED_PICTURES) or is_static_file(url, static_dir)):
                    raise ValueError(f"not one of Muster's static files: {url}")
                return super().fetch(url, headers)

        self.attachment, self.base_url = weasyprint.Attachment, f"{static_dir.as_uri()}/"
        self.html, self.fetcher, self.fonts = weasyprint.HTML, StaticFilesOnly(), FontConfiguration()

        def load(name: str) -> Any:
            return weasyprint.CSS(filename=static_dir / name, url_fetcher=self.fetcher, font_config=self.fonts)

        self.stylesheets = [load(name) for name in STYLESHEETS]
        # The fonts are known from now on, whichever stylesheets a page uses.
        self.poster_stylesheets = [load(name) for name in POSTER_STYLESHEETS]

    def print(self, html: str, attached: str, *, tagged: bool = True) -> bytes:
        """Turn a page into a PDF that carries `attached` as list.json. Tags are for screen readers."""
        page = self.html(string=html, base_url=self.base_url, url_fetcher=self.fetcher)
        files = [self.attachment(string=attached.encode(), name="list.json", relationship="Source")] if attached else []
        zoom = float(page.etree_element.get("data-zoom", 1))
        pdf: bytes = page.write_pdf(
            zoom=zoom, stylesheets=self.stylesheets, font_config=self.fonts, attachments=files, pdf_tags=tagged
        )
        return pdf

    def draw(self, html: str) -> bytes:
        """Turn a poster's page into a JPEG of the same size in pixels."""
        import pypdfium2

        page = self.html(string=html, base_url=self.base_url, url_fetcher=self.fetcher)
        # Nobody keeps this PDF, so no time goes to making it small.
        pdf = page.write_pdf(
            stylesheets=self.poster_stylesheets, font_config=self.fonts, full_fonts=True, uncompressed_pdf=True
        )
        with pypdfium2.PdfDocument(pdf) as document:
            image = document[0].render(scale=1 / POINTS_PER_PIXEL).to_pil()
        for quality in JPEG_QUALITIES:
            jpeg = io.BytesIO()
            image.save(jpeg, "JPEG", quality=quality, subsampling="4:4:4")
            if jpeg.tell() <= MOST_PICTURE_BYTES:
                break
        return jpeg.getvalue()


def exit_with_server(server: int) -> None:
    """End this process when the server has gone, since nobody would then stop it at its time limit."""
    while os.getppid() == server:
        time.sleep(1)
    os._exit(1)


def main(static_dir: Path, *, preload: bool) -> None:
    """Answer each task on standard input with its file, or with None if Pango is missing."""
    # Ctrl+C is for the server; this process ends when the server closes its input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # Edits come before prints.
        os.nice(10)
        threading.Thread(target=exit_with_server, args=[os.getppid()], daemon=True).start()
    # Libraries may print, which must not mix with the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    try:
        renderer = Renderer(static_dir)
    except (OSError, ImportError):
        renderer = None
    if renderer and preload:
        renderer.print(PRELOAD_PAGE, "")
        gc.collect()
    # A layout makes many short-lived cycles. Collecting them between jobs keeps that time out of the player's wait.
    gc.disable()
    gc.freeze()
    while True:
        try:
            method, *arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        pickle.dump(getattr(renderer, method)(*arguments) if renderer else None, replies)
        replies.flush()
        gc.collect()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), preload="--preload" in sys.argv)
