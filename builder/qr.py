import io
from functools import lru_cache

import segno


@lru_cache(maxsize=256)
def qr_svg(url: str) -> str:
    """With its white margin, and no size of its own."""
    drawing = io.BytesIO()
    segno.make_qr(url, error="m", boost_error=False).save(
        drawing, kind="svg", xmldecl=False, omitsize=True, light="white", border=3, nl=False
    )
    return drawing.getvalue().decode()
