"""From an uploaded file to the two files that are stored. Only its pixels are kept."""

import hashlib
import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from io import BytesIO
from typing import NamedTuple

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from rules.edits import Refused

MAX_PHOTO_BYTES = 20 * 1024 * 1024
# A camera that is sold as 50 megapixels makes up to 8192 × 6144.
MAX_PIXELS = 8192 * 6144
# A progressive JPEG has about ten scans. Each is a pass over all its pixels, and may take only a few bytes.
SCAN_MARK, MAX_SCANS = b"\xff\xda\x00", 100
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
# They are tried in turn, until a file is light enough.
QUALITIES = (82, 70, 55, 40, 25, 10, 1)
# By the orientation that a camera records, what makes its photo upright.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# What Pillow and its decoders raise for a file that they cannot read to its end.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
# All that Pillow tells of a file that has no metadata.
PLAIN_INFO = {"jfif", "jfif_version", "jfif_unit", "jfif_density", "loop", "background", "timestamp", "duration"}

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class Size(NamedTuple):
    """The pixels of a stored file, and the most bytes that it may take."""

    width: int
    height: int
    most_bytes: int


class Shape(Enum):
    """What a photo is cut to, with its size on pages and in print. A portrait is 4:5, and a banner 3:1."""

    # The large one covers the width of a poker card at 290 dots an inch.
    PORTRAIT = Size(240, 300, 10_000), Size(720, 900, 150_000)
    BANNER = Size(960, 320, 40_000), Size(1500, 500, 150_000)

    def __init__(self, small: Size, large: Size) -> None:
        self.small = small
        self.large = large


class Crop(NamedTuple):
    """The part of a photo to keep, in fractions of its upright width and height. Its middle is cut to the shape.

    One that is wider or higher than the photo keeps all of that side, centred on white.
    """

    left: float = 0
    top: float = 0
    width: float = 1
    height: float = 1


WHOLE = Crop()
PREVIEW = Size(1400, 1400, 250_000)


@dataclass(frozen=True)
class PreparedPhoto:
    """A photo that only has to be stored."""

    small: bytes
    large: bytes

    @property
    def id(self) -> str:
        return hashlib.sha256(self.small + self.large).hexdigest()[:32]

    @property
    def size(self) -> int:
        return len(self.small) + len(self.large)


class NotAPhoto(Refused):
    """The file cannot be taken. The message says why, in the active language."""


def too_many_pixels() -> NotAPhoto:
    return NotAPhoto(_("This photo is too large: the limit is 50 megapixels."))


def process(raw: bytes, shape: Shape, crop: Crop = WHOLE) -> PreparedPhoto:
    """Turn a file upright, crop it, scale it and encode it afresh. Raises `NotAPhoto`."""
    if not is_inside(crop):
        raise NotAPhoto(_("The frame is outside the photo. Choose it again."))
    with opened(raw) as image:
        large = read_pixels(image, shape.large, crop)
    small = large.resize((shape.small.width, shape.small.height), Image.Resampling.LANCZOS)
    return PreparedPhoto(encode(small, "WEBP", shape.small), encode(large, "JPEG", shape.large))


def draw_whole(raw: bytes) -> bytes:
    """Return the whole of a photo as a small upright JPEG, on which to choose a crop. Raises `NotAPhoto`."""
    with opened(raw) as image:
        whole = with_eight_bits(upright(image))
        whole.thumbnail((PREVIEW.width, PREVIEW.height))
        return encode(on_white(whole).convert("RGB"), "JPEG", PREVIEW)


@contextmanager
def opened(raw: bytes) -> Iterator[Image.Image]:
    """Open a file that is within the limits. Whatever is wrong with it, now or once it is decoded, is `NotAPhoto`."""
    if len(raw) > MAX_PHOTO_BYTES:
        raise NotAPhoto(_("This photo is too large: the limit is 20 MB."))
    try:
        image = Image.open(BytesIO(raw), formats=FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise too_many_pixels()
        if image.info.get("progressive") and raw.count(SCAN_MARK) > MAX_SCANS:
            raise ValueError("too many scans")
        yield image
    except UnidentifiedImageError as error:
        raise NotAPhoto(_("This file is not a photo in JPEG, PNG, WebP or HEIC.")) from error
    except Image.DecompressionBombError as error:
        raise too_many_pixels() from error
    except DAMAGE as error:
        raise NotAPhoto(_("This photo is damaged or incomplete. Try another.")) from error


def is_inside(crop: Crop) -> bool:
    """Whether a crop starts in the photo and has an area. It may be larger than the photo."""
    return 0 <= crop.left < 1 and 0 <= crop.top < 1 and 0 < crop.width < math.inf and 0 < crop.height < math.inf


def read_pixels(image: Image.Image, size: Size, crop: Crop) -> Image.Image:
    """Return the cropped photo at this size, in sRGB, with nothing else of its file."""
    # A JPEG can be decoded at a half, a quarter or an eighth of its size, which is much quicker.
    needed = math.ceil(max(size.width, size.height) / max(min(crop.width, crop.height), 0.01))
    image.draft(None, (needed, needed))
    profile = image.info.get("icc_profile")
    # Each step takes the place of the last, so that no more than two copies are in memory.
    image = upright(image)
    image = image.crop(find_box(image, crop))
    image = with_eight_bits(image)
    scale = ImageOps.contain if max(crop.width, crop.height) > 1 else ImageOps.fit
    image = scale(image, (size.width, size.height), Image.Resampling.LANCZOS)
    image = in_srgb(on_white(image), profile)
    image = ImageOps.pad(image, (size.width, size.height), color="white")
    return Image.frombytes("RGB", image.size, image.tobytes())


def upright(image: Image.Image) -> Image.Image:
    """Turn an image as its camera says. Pillow's own helper also rewrites the other tags, and fails on odd ones."""
    turn = TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return image if turn is None else image.transpose(turn)


def find_box(image: Image.Image, crop: Crop) -> tuple[int, int, int, int]:
    """Return a crop in pixels. It has at least one."""
    left = int(crop.left * image.width)
    top = int(crop.top * image.height)
    right = min(left + math.ceil(min(crop.width, 1) * image.width), image.width)
    bottom = min(top + math.ceil(min(crop.height, 1) * image.height), image.height)
    return left, top, right, bottom


def with_eight_bits(image: Image.Image) -> Image.Image:
    """Return the image with eight bits a channel and no palette, so that it scales smoothly."""
    if image.mode.startswith("I"):
        # A plain conversion would turn all but the darkest greys to white.
        return image.point(lambda value: value / 257).convert("L")
    if image.mode in ("LA", "RGBA", "CMYK") or (image.mode in ("L", "RGB") and not image.has_transparency_data):
        return image
    return image.convert("LA" if image.mode == "L" else "RGBA")


def on_white(image: Image.Image) -> Image.Image:
    """Return the image with white behind what is transparent."""
    if image.mode not in ("LA", "RGBA"):
        return image
    paper = Image.new(image.mode.removesuffix("A"), image.size, "white")
    paper.paste(image, mask=image.getchannel("A"))
    return paper


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert the colours from the file's own profile. One that cannot be used is ignored, as browsers do."""
    if not profile:
        return image.convert("RGB")
    try:
        converted = ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB")
    except ImageCms.PyCMSError:
        converted = None
    return converted or image.convert("RGB")


def encode(image: Image.Image, file_format: str, size: Size) -> bytes:
    """Encode an image at the best quality that keeps within the size's bytes."""
    for quality in QUALITIES:
        file = BytesIO()
        image.save(file, file_format, quality=quality, optimize=True)
        if file.tell() <= size.most_bytes:
            break
    return file.getvalue()


def is_as_stored(photo: PreparedPhoto) -> bool:
    """Whether a photo from an archive is like those that `process` makes."""
    return any(
        is_plain(photo.small, "WEBP", shape.small) and is_plain(photo.large, "JPEG", shape.large) for shape in Shape
    )


def is_plain(raw: bytes, file_format: str, size: Size) -> bool:
    """Whether a file is a whole image of this format and size, with no metadata."""
    try:
        image = Image.open(BytesIO(raw), formats=[file_format])
        if image.size != (size.width, size.height) or len(raw) > size.most_bytes or image.info.keys() - PLAIN_INFO:
            return False
        image.draft(None, (1, 1))
        image.load()
    except (*DAMAGE, Image.DecompressionBombError):
        return False
    return True
