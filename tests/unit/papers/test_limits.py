import zlib
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from examinee.config.papers import PaperPatterns
from examinee.errors import StudyError
from examinee.questions.pdf import cut_paper
from examinee.questions.pdf.document import MAX_BYTES
from support.papers import Layout, mistakes, write_lines, write_paper


def cut_with_checks(path):
    return cut_paper(path, PaperPatterns(), Path("crops"))


def assert_refused(path, message):
    with pytest.raises(StudyError, match=rf"paper\.pdf: .*{message}"):
        cut_with_checks(path)


def write_page(path, content, picture_side=1, size=b"595 842"):
    """A one-page PDF with this deflated content, which may draw the picture `/P`."""
    stream = b"<<%s/Length %d>>stream\n%s\nendstream"
    picture = b"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/MediaBox[0 0 %s]/Contents 4 0 R/Resources<</XObject<</P 5 0 R>>>>>>" % size,
        stream % (b"/Filter/FlateDecode", len(content), content),
        stream % (picture % (picture_side, picture_side), 1, b"0"),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    path.write_bytes(b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF")
    return path


@pytest.mark.parametrize("content", [b"", b"<html>Sign in</html>", b"%PDF-1.4\n1 0 obj"])
def test_a_broken_file(pdf, content):
    pdf.write_bytes(content)
    assert_refused(pdf, "damaged or is not a PDF")


def test_a_password_is_asked_for_only_if_it_is_needed_to_read(pdf):
    truths = write_paper(pdf, Layout(), 3, encrypt=StandardEncryption("", "owner", canCopy=0))
    assert mistakes(cut_with_checks(pdf), truths) == []
    write_paper(pdf, Layout(), 3, encrypt="secret")
    assert_refused(pdf, "needs a password")


def test_too_many_bytes(pdf):
    with pdf.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert_refused(pdf, "limit of 300 MB")


def test_too_many_pages(pdf):
    document = pdfium.PdfDocument.new()
    for _ in range(2001):
        document.new_page(595, 842).close()
    document.save(pdf)
    assert_refused(pdf, "2,001 pages")


def test_a_vast_page_or_picture(pdf):
    content = zlib.compress(b"500 0 0 500 0 0 cm /P Do")
    assert_refused(write_page(pdf, content, size=b"20 14000"), "times its width")
    assert_refused(write_page(pdf, content, picture_side=40_000), "120 megapixels")


def test_a_decompression_bomb(pdf):
    packer, block = zlib.compressobj(9), b" " * (1 << 20)
    first, next_ = (packer.compress(block) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    assert_refused(write_page(pdf, first + next_ * 3000), "limit of 1 GB")


def test_too_many_drawn_objects(pdf):
    assert_refused(write_page(pdf, zlib.compress(b"9 9 5 5 re f\n" * 200_001)), "200,000 objects")


def test_a_document_that_is_no_exam(pdf, tesseract):
    assert_refused(write_lines(pdf, "Minutes\n1. Apologies\n2. Budget"), "no numbered question")
