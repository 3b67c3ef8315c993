import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw

from examinee.errors import StudyError
from examinee.questions.images import MAX_BYTES, prepare_image

HEIC = Path(__file__).parents[2] / "fixtures/images/corner.heic"


def corner(mode="RGB", ground="white", ink="black", size=(96, 64)):
    """Inked at the top left, so that a turn shows."""
    image = Image.new(mode, size, ground)
    ImageDraw.Draw(image).rectangle((0, 0, 31, 31), ink)
    return image


def prepared(image, name="q.png", **options):
    image.save(name, **options)
    return Image.open(prepare_image(Path(name), Path("out")).path)


def assert_shows_the_corner(image):
    assert image.format in ("PNG", "JPEG")
    assert image.mode in ("L", "RGB")
    assert np.abs(np.asarray(image.convert("L"), int) - np.asarray(corner("L"))).mean() < 3


@pytest.mark.parametrize(
    ("image", "name"),
    [
        *((corner(), f"q.{kind}") for kind in ("png", "jpg", "webp", "gif", "bmp", "tif", "avif")),
        (corner("1"), "q.tif"),
        (corner().convert("CMYK"), "q.jpg"),
        (corner("I;16", 65535, 300), "q.png"),
        (corner("I;16", 4095, 0), "q.tif"),
        (corner("RGBA", (0, 0, 0, 0)), "q.png"),
        (corner("LA", (0, 0), (0, 255)), "q.png"),
    ],
    ids=lambda value: getattr(value, "mode", value),
)
def test_any_kind_of_image_becomes_a_plain_one(image, name):
    assert_shows_the_corner(prepared(image, name))


def test_heic():
    assert_shows_the_corner(Image.open(prepare_image(HEIC, Path("out")).path))


def test_white_writing_on_a_clear_ground_stays_visible():
    image = prepared(corner("RGBA", (255, 255, 255, 0), "white"))
    assert image.convert("L").getextrema() == (0, 255)


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, "Answer: B"
    image = prepared(corner().rotate(90, expand=True), "q.jpg", exif=exif, comment="Answer: B")
    assert_shows_the_corner(image)
    assert b"Answer" not in Path(image.filename).read_bytes()


def test_an_oversized_image_is_made_to_fit_every_provider():
    noise = np.random.default_rng(0).integers(0, 256, (180, 9000, 3), dtype=np.uint8)
    image = prepared(Image.fromarray(noise), "q.bmp")
    assert image.width <= 8000
    assert image.width / image.height == pytest.approx(50, rel=0.01)
    assert Path(image.filename).stat().st_size * 4 / 3 < 5_000_000


def png_bytes(claimed_side=None):
    buffer = io.BytesIO()
    corner().save(buffer, "PNG")
    content = buffer.getvalue()
    if not claimed_side:
        return content
    header = b"IHDR" + struct.pack(">II", claimed_side, claimed_side) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged"),
        (b"<html>Sign in</html>", "damaged"),
        (png_bytes()[:90], "damaged"),
        (png_bytes(11_000), "120 megapixels"),
        (png_bytes(500_000), "120 megapixels"),
    ],
    ids=["empty", "page", "cut short", "large", "bomb"],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_bad_image_is_refused(content, message):
    Path("q.png").write_bytes(content)
    with pytest.raises(StudyError, match=rf"q\.png: .*{message}"):
        prepare_image(Path("q.png"), Path("out"))


def test_a_huge_file_is_refused():
    with Path("q.png").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(StudyError, match="limit of 100 MB"):
        prepare_image(Path("q.png"), Path("out"))


def test_a_tiff_of_several_pages_is_refused():
    with pytest.raises(StudyError, match="several pages"):
        prepared(corner(), "q.tif", save_all=True, append_images=[corner()])
