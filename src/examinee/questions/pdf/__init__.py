"""From a PDF paper to its questions."""

from examinee.questions.pdf.cut import CutPaper, CutQuestion, cut_paper

__all__ = ["CutPaper", "CutQuestion", "cut_paper"]
