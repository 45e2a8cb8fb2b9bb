import random
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from builder.photos.processing import (
    MAX_PHOTO_BYTES,
    SCAN_MARK,
    Crop,
    NotAPhoto,
    PreparedPhoto,
    Shape,
    is_as_stored,
    process,
    upright,
)

FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]
RED, BLUE, WHITE = (200, 30, 30), (30, 30, 200), (255, 255, 255)
PLACE = b"Rue Secrete"


def saved(image, file_format, **options):
    file = BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def located(file_format="JPEG", colour=RED):
    """A photo that says where it was taken, in each place where its format can."""
    exif = Image.Exif()
    gps = {ExifTags.GPS.GPSLatitude: (48.0, 51.0, 24.0), ExifTags.GPS.GPSMapDatum: PLACE.decode()}
    exif[ExifTags.IFD.GPSInfo] = gps
    return saved(Image.new("RGB", (80, 100), colour), file_format, exif=exif.tobytes(), xmp=PLACE, comment=PLACE)


def red_over_blue():
    image = Image.new("RGB", (80, 100), BLUE)
    image.paste(RED, (0, 0, 80, 50))
    return image


def colours(raw, crop=None):
    """The colours near the top and the bottom of the portrait that a file gives."""
    image = Image.open(BytesIO(process(raw, Shape.PORTRAIT, crop or Crop()).large))
    return image.getpixel((360, 90)), image.getpixel((360, 810))


def near(*expected):
    return tuple(pytest.approx(colour, abs=12) for colour in expected)


@pytest.mark.parametrize("file_format", FORMATS)
def test_no_metadata_survives(file_format):
    raw = located(file_format)
    assert PLACE in raw
    photo = process(raw, Shape.PORTRAIT)
    for file in (photo.small, photo.large):
        assert PLACE not in file
        assert not Image.open(BytesIO(file)).getexif()
    assert is_as_stored(photo)


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_photo_is_turned_upright_before_it_is_cropped(file_format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    raw = saved(red_over_blue().transpose(Image.Transpose.ROTATE_90), file_format, exif=exif.tobytes())
    assert colours(raw) == near(RED, BLUE)
    assert colours(raw, Crop(0.3, 0.6, 0.4, 0.4)) == near(BLUE, BLUE)


def test_a_frame_that_is_larger_than_the_photo_shows_it_whole_on_white():
    wide = saved(red_over_blue().resize((400, 100)), "PNG")
    image = Image.open(BytesIO(process(wide, Shape.PORTRAIT, Crop(0, 0, 1, 5)).large))
    assert tuple(image.getpixel((5, y)) for y in (340, 380, 520, 560)) == near(WHITE, RED, BLUE, WHITE)


@pytest.mark.parametrize("orientation", range(10))
def test_every_orientation_is_read_as_pillow_reads_it(orientation):
    image = Image.frombytes("L", (3, 2), bytes(range(6)))
    image.getexif()[ExifTags.Base.Orientation] = orientation
    assert upright(image).tobytes() == ImageOps.exif_transpose(image).tobytes()


def test_a_tag_of_the_wrong_type_does_not_matter():
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 3, ExifTags.Base.Make: "Camera"})
    text_for_resolution = exif.tobytes().replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")
    assert text_for_resolution != exif.tobytes()
    assert colours(saved(red_over_blue(), "JPEG", exif=text_for_resolution)) == near(BLUE, RED)


@pytest.mark.parametrize(
    ("image", "file_format", "options", "colour"),
    [
        (Image.new("CMYK", (8, 8), (55, 225, 225, 0)), "JPEG", {}, RED),
        (Image.new("L", (8, 8), 90), "JPEG", {}, (90, 90, 90)),
        (Image.new("I;16", (8, 8), 90 * 257), "PNG", {}, (90, 90, 90)),
        (Image.new("1", (8, 8), 1), "PNG", {}, WHITE),
        (Image.new("RGBA", (8, 8), (0, 0, 0, 0)), "WEBP", {}, WHITE),
        (Image.new("LA", (8, 8), (0, 0)), "PNG", {}, WHITE),
        (Image.new("P", (8, 8), RED), "PNG", {}, RED),
        (Image.new("P", (8, 8), RED), "PNG", {"transparency": 0}, WHITE),
        (Image.new("L", (8, 8), 0), "PNG", {"transparency": 0}, WHITE),
        (Image.new("RGB", (8, 8), RED), "PNG", {"transparency": RED}, WHITE),
        (Image.new("RGB", (8, 8), RED), "JPEG", {"icc_profile": b"not a profile"}, RED),
        (Image.new("RGB", (8, 8), RED), "MPO", {"save_all": True, "append_images": [red_over_blue()]}, RED),
    ],
)
def test_colours_are_kept(image, file_format, options, colour):
    assert colours(saved(image, file_format, **options)) == near(colour, colour)


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_colour_profile_is_applied(file_format):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    assert colours(saved(red_over_blue(), file_format, icc_profile=red_for_blue)) == near(BLUE, RED)


@pytest.mark.parametrize("shape", Shape)
def test_even_noise_keeps_within_its_bytes(shape):
    size = shape.small[:2]
    noise = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    assert is_as_stored(process(saved(noise, "PNG"), shape))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a photo"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a photo"),
        (lambda: saved(red_over_blue(), "GIF"), "not a photo"),
        (lambda: saved(red_over_blue(), "TIFF"), "not a photo"),
        (lambda: saved(red_over_blue(), "JPEG")[:-60], "damaged"),
        (lambda: saved(red_over_blue(), "PNG")[:-60], "damaged"),
        (lambda: saved(red_over_blue(), "JPEG", progressive=True) + SCAN_MARK * 100, "damaged"),
        (lambda: located().ljust(MAX_PHOTO_BYTES + 1), "20 MB"),
        (lambda: saved(Image.new("1", (8000, 6400)), "PNG"), "50 megapixels"),
        (lambda: saved(Image.new("1", (10_000, 10_000)), "PNG"), "50 megapixels"),
        (lambda: saved(Image.new("1", (14_000, 14_000)), "PNG"), "50 megapixels"),
    ],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_anything_else_is_refused_with_its_cause(make, cause):
    with pytest.raises(NotAPhoto, match=cause):
        process(make(), Shape.PORTRAIT)


@pytest.mark.parametrize("crop", [Crop(left=1), Crop(top=-0.1), Crop(width=0), Crop(height=float("nan"))])
def test_a_crop_outside_the_photo_is_refused(crop):
    with pytest.raises(NotAPhoto, match="frame"):
        process(located(), Shape.PORTRAIT, crop)


def test_a_file_with_metadata_or_of_another_size_is_not_as_stored():
    photo = process(located(), Shape.PORTRAIT)
    commented = saved(Image.open(BytesIO(photo.large)), "JPEG", comment=PLACE)
    for large in (commented, saved(red_over_blue(), "JPEG"), photo.large[:-200], b"text"):
        assert not is_as_stored(PreparedPhoto(photo.small, large))
