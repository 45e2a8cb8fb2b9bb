import io
from functools import lru_cache

import segno

MARGIN = 3


def code(url: str) -> segno.QRCode:
    return segno.make_qr(url, error="m", boost_error=False)


@lru_cache(maxsize=256)
def qr_svg(url: str) -> str:
    """A QR code with its white margin, and no size of its own."""
    drawing = io.BytesIO()
    code(url).save(drawing, kind="svg", xmldecl=False, omitsize=True, light="white", border=MARGIN, nl=False)
    return drawing.getvalue().decode()


@lru_cache(maxsize=256)
def qr_picture(url: str) -> str:
    """Return a QR code as a PNG data address, for prints. WeasyPrint places a bitmap faster than it draws a path."""
    return code(url).png_data_uri(scale=4, border=MARGIN)
