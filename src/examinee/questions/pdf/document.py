"""A PDF's pages as words, figures and pixels, from the text layer or by OCR."""

import ctypes
import hashlib
import os
import subprocess
import sys
import threading
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from examinee.errors import StudyError
from examinee.ocr import ink
from examinee.ocr.words import Box, Word, around, text_height
from examinee.questions.images import MAX_PIXELS
from examinee.questions.pdf import probe
from examinee.questions.pdf.rows import rows_of
from examinee.questions.pdf.textlayer import Placer, read_words, scale_of

MAX_BYTES = 300_000_000
_PROBE_SECONDS = 60
# Scans are read at twice the size of the crops.
_OCR_ZOOM = 2
_MOST_THREADS = 4


@dataclass
class Page:
    number: int
    box: Box
    words: list[Word]
    figures: list[Box]
    is_scan: bool = False
    turn: float = 0


class _Contents(NamedTuple):
    """What a page's objects are, kept because an open page holds on to its decoded images."""

    images: dict[int, Box]
    """By their place among the page's objects."""
    hidden: set[int]
    n_paths: int


class Document:
    def __init__(self, path: Path) -> None:
        _check(path)
        self._path = path
        self._pdf = pdfium.PdfDocument(path)
        self._contents: list[_Contents] = []
        # The PDF library must not be entered from two threads.
        self._lock = threading.Lock()
        self._rendered: dict[tuple[int, float], Image.Image] = {}

    def close(self) -> None:
        self._pdf.close()

    def read(self, language: str, *, ignore_text_layer: bool = False) -> list[Page]:
        pages, self._contents = [], []
        for number, source in enumerate(self._pdf, 1):
            words = read_words(source)
            box = Box(0, 0, *source.get_size()).scaled(scale_of(source))
            pages.append(Page(number, box, words, []))
            self._contents.append(_contents(source, box))
            source.close()
        _hide_watermarks(pages, self._contents)
        for page, contents in zip(pages, self._contents, strict=True):
            page.is_scan = ignore_text_layer or _is_scan(page, contents)
            if not page.is_scan:
                page.figures = self._figures(page, contents)
        if scans := [page for page in pages if page.is_scan]:
            self._read_scans(scans, language)
        return pages

    def render(self, page: Page) -> Image.Image:
        key = (page.number, page.turn)
        if key not in self._rendered:
            if len(self._rendered) > 3:
                del self._rendered[next(iter(self._rendered))]
            self._rendered[key] = ink.turned(self._draw(page.number, 1), page.turn)
        return self._rendered[key]

    def _draw(self, number: int, zoom: float) -> Image.Image:
        """Without annotations, which are a reader's highlights and notes."""
        hidden = self._contents[number - 1].hidden
        with self._lock, closing(self._pdf[number - 1]) as source:
            for place, item in enumerate(source.get_objects() if hidden else ()):
                raw.FPDFPageObj_SetIsActive(item, place not in hidden)
            scale = scale_of(source) * zoom
            bitmap = source.render(scale, draw_annots=False, may_draw_forms=False)
            image: Image.Image = bitmap.to_pil().convert("RGB")
            bitmap.close()
        return image

    def _figures(self, page: Page, contents: _Contents) -> list[Box]:
        images = contents.images.values()
        rows = rows_of(page.words)
        labels = ink.label_boxes(rows)
        placed = [
            box
            for box in images
            if box.area < 0.8 * page.box.area and not any(map(box.holds, labels))
        ]
        if not contents.n_paths:
            return placed
        drawn = ink.find_figures(self.render(page), rows)
        margin = text_height(page.words) / 2
        inner = [box.grown(-margin, -margin) for box in drawn]
        return placed + [
            box
            for box, core in zip(drawn, inner, strict=True)
            if not any(around([image, core]) == image for image in placed)
        ]

    def _read_scans(self, pages: list[Page], language: str) -> None:
        from examinee.ocr.tesseract import read_images

        with self._path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        names = {f"{digest}:{page.number}": page for page in pages}
        openers = {
            name: partial(self._draw, page.number, _OCR_ZOOM) for name, page in names.items()
        }
        threads = min(os.cpu_count() or 1, _MOST_THREADS)
        for name, reading in read_images(openers, language, threads, are_pages=True).items():
            page = names[name]
            page.words = [
                word._replace(box=word.box.scaled(1 / _OCR_ZOOM))
                for line in reading.clean_lines
                for word in line
                if word.text.strip("|¦")
                and (word.confidence > 50 or any(map(str.isalnum, word.text)))
            ]
            page.figures = [box.scaled(1 / _OCR_ZOOM) for box in reading.figures]
            page.turn = reading.turn
            if round(page.turn / 90) % 2:
                page.box = Box(0, 0, page.box.height, page.box.width)


def _check(path: Path) -> None:
    if (size := path.stat().st_size) > MAX_BYTES:
        raise StudyError(
            f"{path}: {size / 1e6:,.0f} MB is over the limit of {MAX_BYTES / 1e6:.0f} MB for a "
            "PDF. Split it."
        )
    command = [sys.executable, "-P", probe.__file__, str(path), str(MAX_PIXELS)]
    try:
        problem = subprocess.run(
            command, capture_output=True, text=True, check=True, timeout=_PROBE_SECONDS
        ).stdout
    except subprocess.SubprocessError:
        problem = (
            f"opening it takes over the limit of {probe.MAX_MEMORY >> 30} GB or {_PROBE_SECONDS} "
            "seconds. Split it, or print it to a new PDF."
        )
    if problem:
        raise StudyError(f"{path}: {problem}")


def _contents(page: pdfium.PdfPage, whole: Box) -> _Contents:
    placer, is_active = Placer(page), ctypes.c_int()
    images, hidden, n_paths = {}, set(), 0
    for place, item in enumerate(page.get_objects()):
        n_paths += item.type in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_SHADING)
        if raw.FPDFPageObj_GetIsActive(item, is_active) and not is_active.value:
            hidden.add(place)
        elif item.type == raw.FPDF_PAGEOBJ_IMAGE:
            bounds, form = item.get_bounds(), item.container
            while form:
                bounds, form = form.get_matrix().on_rect(*bounds), form.container
            if (box := placer.box(*bounds).within(whole)).area > 0:
                images[place] = box
    return _Contents(images, hidden, n_paths)


def _is_scan(page: Page, contents: _Contents) -> bool:
    body = page.box.grown(0, -0.1 * page.box.height)
    typed = sum(body.holds(word.box) for word in page.words)
    pictured = sum(box.area for box in contents.images.values()) / page.box.area
    if pictured > 0.6:
        return typed < 12
    # Text that was turned into outlines leaves a path for each letter.
    return not typed and (pictured > 0.2 or contents.n_paths > 100)


def _hide_watermarks(pages: list[Page], contents: list[_Contents]) -> None:
    """Hide any image that lies under the writing on page after page."""
    places = Counter(box for each in contents for box in set(each.images.values()))
    marks = {
        box
        for page, each in zip(pages, contents, strict=True)
        for box in each.images.values()
        if places[box] > max(1, len(pages) / 2)
        and box.area < 0.6 * page.box.area
        and sum(box.holds(word.box) for word in page.words) > 5
    }
    for each in contents:
        for place in [place for place, box in each.images.items() if box in marks]:
            each.hidden.add(place)
            del each.images[place]
