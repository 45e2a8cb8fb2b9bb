"""Photos whose parts can be told apart."""

import random
from io import BytesIO

from PIL import Image, ImageChops
from pillow_heif import register_heif_opener

register_heif_opener()
CORNERS = {"red": (0, 0), "lime": (1, 0), "blue": (0, 1), "yellow": (1, 1)}


def saved(image, file_format, **options):
    file = BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def quartered(file_format="JPEG", width=400, height=200, **options):
    image = Image.new("RGB", (width, height))
    for colour, (column, row) in CORNERS.items():
        image.paste(Image.new("RGB", (width // 2, height // 2), colour), (column * width // 2, row * height // 2))
    return saved(image, file_format, **options)


def noisy(seed):
    """The heaviest kind of photo."""
    return saved(Image.frombytes("RGB", (240, 300), random.Random(seed).randbytes(240 * 300 * 3)), "JPEG", quality=95)


def corners_of(content):
    """The colour at each of a photo's corners, in reading order."""
    image = Image.open(BytesIO(content)).convert("RGB").resize((10, 10))

    def distance(colour, place):
        return sum(ImageChops.difference(image, Image.new("RGB", image.size, colour)).getpixel(place))

    places = [(column * 9, row * 9) for column, row in CORNERS.values()]
    return [min(CORNERS, key=lambda colour: distance(colour, place)) for place in places]
