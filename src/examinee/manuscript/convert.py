"""SVG to PDF and PNG, in a process of its own, because vl-convert holds Python's lock."""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from examinee.errors import StudyError, in_plain_words

DPI = 300
MM_PER_INCH, POINTS_PER_INCH = 25.4, 72


@contextmanager
def converting() -> Iterator[Callable[[Path], None]]:
    """Yields a function that queues an SVG. Each has its PDF and PNG once the block ends."""
    command = [sys.executable, "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:
        yield lambda svg: print(json.dumps(str(svg)), file=it.stdin, flush=True)
        problem, _ = it.communicate()
    if it.returncode:
        raise StudyError(problem.strip() or f"Drawing figures stopped with status {it.returncode}.")


def _convert(svg: Path) -> None:
    import pypdfium2
    import vl_convert

    def in_points(size: re.Match[str]) -> str:
        return f'{size[1]}="{float(size[2]) / MM_PER_INCH * POINTS_PER_INCH:.2f}"'

    # vl-convert makes a point of each pixel.
    drawing = re.sub(r'(width|height)="([\d.]+)mm"', in_points, svg.read_text("utf-8"), count=2)
    pdf = vl_convert.svg_to_pdf(drawing)
    svg.with_suffix(".pdf").write_bytes(pdf)
    # Drawing the PDF takes half as long as laying out the SVG's text again.
    with pypdfium2.PdfDocument(pdf) as document:
        image = document[0].render(scale=DPI / POINTS_PER_INCH, rev_byteorder=True).to_pil()
        image.save(svg.with_suffix(".png"), dpi=(DPI, DPI), compress_level=3)


if __name__ == "__main__":
    try:
        with in_plain_words():
            for line in sys.stdin:
                _convert(Path(json.loads(line)))
    except StudyError as error:
        print(error)
        sys.exit(1)
    finally:
        # Otherwise the caller would report a broken pipe, and not the cause.
        sys.stdin.read()
