"""Made-up exam papers in many layouts, with the truth about each question."""

from support.papers.layouts import Layout, random_layout
from support.papers.marking import mistakes
from support.papers.scans import scan
from support.papers.typeset import picture, write_lines, write_paper

__all__ = ["Layout", "mistakes", "picture", "random_layout", "scan", "write_lines", "write_paper"]
