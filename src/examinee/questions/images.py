"""Preparing an image so that every provider accepts it and it tells nothing but what it shows."""

import hashlib
import io
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from examinee.errors import StudyError
from examinee.files.atomic import replacing

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp"),
    *(".tif", ".tiff", ".heic", ".heif", ".avif"),
)
MAX_BYTES = 100_000_000
MAX_PIXELS = 120_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF")
_PHOTO_FORMATS = ("JPEG", "MPO", "HEIF", "AVIF")
# Base64 adds a third, and the strictest provider takes 5 MB and 8,000 pixels a side.
_SENT_BYTES = 3_700_000
_SENT_SIDE = 8000
_SENT_PIXELS = 8_000_000


class PreparedImage(NamedTuple):
    path: Path
    digest: str


def prepare_image(source: Path, folder: Path) -> PreparedImage:
    """Store an upright, opaque copy without metadata.

    The digest is of the source's bytes, so a newer image library never changes a paid request.
    """
    if (size := source.stat().st_size) > MAX_BYTES:
        raise StudyError(
            f"{source}: {size / 1e6:,.0f} MB is over the limit of {MAX_BYTES / 1e6:.0f} MB for an "
            "image. Save a smaller copy."
        )
    content = source.read_bytes()
    digest = hashlib.sha256(content).hexdigest()
    return _stored(digest, folder) or _store(*_decode(content, source), digest, folder)


def store_pixels(image: "Image", folder: Path) -> PreparedImage:
    """Store an image that Examinee made, under the digest of its pixels."""
    digest = hashlib.sha256(f"{image.mode}{image.size}".encode() + image.tobytes()).hexdigest()
    return _stored(digest, folder) or _store(image, False, digest, folder)


def _stored(digest: str, folder: Path) -> PreparedImage | None:
    paths = (folder / f"{digest}{suffix}" for suffix in (".png", ".jpg"))
    return next((PreparedImage(path, digest) for path in paths if path.exists()), None)


def _decode(content: bytes, source: Path) -> tuple["Image", bool]:
    """The picture as a viewer shows it, and whether it is a photograph."""
    import pi_heif
    from PIL import Image, ImageOps

    pi_heif.register_heif_opener()
    too_large = StudyError(
        f"{source}: it is over the limit of {MAX_PIXELS / 1e6:.0f} megapixels for an image. "
        "Save a smaller copy."
    )
    try:
        image = Image.open(io.BytesIO(content), formats=_FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise too_large
        if image.format == "TIFF" and getattr(image, "is_animated", False):
            raise StudyError(f"{source}: it has several pages. Save the question as one image.")
        return _opaque(ImageOps.exif_transpose(image)), image.format in _PHOTO_FORMATS
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise StudyError(
            f"{source}: it is damaged or is not an image. Save it again as PNG or JPEG."
        ) from None


def _opaque(image: "Image") -> "Image":
    import numpy as np
    from PIL import Image, ImageStat

    if image.mode.startswith(("I", "F")):
        # A plain conversion would clip a 16-bit radiograph to white.
        deep = np.asarray(image, dtype=np.float32).clip(0)
        return Image.fromarray((deep * (255 / (deep.max() or 1))).round().astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("L" if image.mode in ("1", "L") else "RGB")
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    mostly_clear = 0 < ImageStat.Stat(alpha).mean[0] < 128
    # Light writing on a clear ground would vanish on white.
    light = mostly_clear and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 200
    ground = Image.new("RGB", image.size, "black" if light else "white")
    ground.paste(image, mask=alpha)
    return ground


def _store(image: "Image", is_photo: bool, digest: str, folder: Path) -> PreparedImage:
    from PIL.Image import Resampling

    pixels = image.width * image.height
    scale = min(1, _SENT_SIDE / max(image.size), (_SENT_PIXELS / pixels) ** 0.5)
    while True:
        size = (max(1, int(image.width * scale)), max(1, int(image.height * scale)))
        fitted = image.resize(size, Resampling.LANCZOS, reducing_gap=3)
        fitted.info = {}
        for suffix in (".jpg",) if is_photo else (".png", ".jpg"):
            if len(content := _encode(fitted, suffix)) <= _SENT_BYTES:
                path = folder / f"{digest}{suffix}"
                with replacing(path) as scratch:
                    scratch.write_bytes(content)
                return PreparedImage(path, digest)
        scale *= 0.75


def _encode(image: "Image", suffix: str) -> bytes:
    buffer = io.BytesIO()
    if suffix == ".png":
        image.save(buffer, "PNG", compress_level=3)
    else:
        image.save(buffer, "JPEG", quality=92, subsampling=0)
    return buffer.getvalue()
