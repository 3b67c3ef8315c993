"""Loads every page of a PDF and prints why it is refused, if it is.

This runs as a script in a process with capped memory, because a small file can unpack to any size
inside the PDF library, where no check of ours could stop it.
"""

import resource
import sys
from contextlib import suppress

import pypdfium2 as pdfium
from pypdfium2 import raw

MAX_PAGES = 2000
MAX_SIDE_INCHES = 200
MAX_ASPECT = 10
MAX_CHARACTERS = 100_000
MAX_OBJECTS = 200_000
MAX_MEMORY = 1 << 30


def problem(path: str, max_pixels: int) -> str:
    try:
        document = pdfium.PdfDocument(path)
        if len(document) > MAX_PAGES:
            return f"it has {len(document):,} pages, over the limit of {MAX_PAGES:,}. Split it."
        for number, page in enumerate(document, 1):
            if found := _page_problem(page, max_pixels):
                return f"page {number} {found}. Remove the page or print the file to a new PDF."
            page.close()
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            return "it needs a password. Open it and save a copy without one."
        return "it is damaged or is not a PDF. Download or export it again."
    return ""


def _page_problem(page: pdfium.PdfPage, max_pixels: int) -> str:
    short, long = sorted(page.get_size())
    if long > 72 * MAX_SIDE_INCHES or long > MAX_ASPECT * short:
        return f"is over the limit of {MAX_SIDE_INCHES} inches, or of {MAX_ASPECT} times its width"
    if raw.FPDFPage_CountObjects(page) > MAX_OBJECTS:
        return f"is over the limit of {MAX_OBJECTS:,} objects"
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = image.get_px_size()
        if width * height > max_pixels:
            return f"has an image over the limit of {max_pixels / 1e6:.0f} megapixels"
    if page.get_textpage().count_chars() > MAX_CHARACTERS:
        return f"is over the limit of {MAX_CHARACTERS:,} characters"
    return ""


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # macOS has no such cap.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    print(problem(sys.argv[1], int(sys.argv[2])), end="")
