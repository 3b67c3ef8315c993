"""A paper as a scanner gives it."""

import io

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageFilter


def scan(path, degrees=0.0, pages=None, dpi=200):
    """Replace the pages, or those listed, by blurred and noisy pictures of them."""
    source, result = pdfium.PdfDocument(path.read_bytes()), pdfium.PdfDocument.new()
    for number, page in enumerate(source):
        if pages is not None and number not in pages:
            result.import_pages(source, [number])
            continue
        image = page.render(dpi / 72).to_pil().convert("RGB")
        image = image.rotate(
            degrees, Image.Resampling.BICUBIC, degrees % 90 == 0, fillcolor="white"
        )
        pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.5))) * 0.92
        pixels += np.random.default_rng(number).normal(8, 3, (*pixels.shape[:2], 1))
        buffer = io.BytesIO()
        Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(buffer, "PDF", resolution=dpi)
        result.import_pages(pdfium.PdfDocument(buffer.getvalue()))
    result.save(path)
