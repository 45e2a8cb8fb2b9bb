import pytest
from PIL import ImageFile


@pytest.fixture(autouse=True)
def pillow_as_in_the_server(monkeypatch):
    """Importing WeasyPrint makes Pillow read files that are cut short. Some tests import it; the server never does."""
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", False)
