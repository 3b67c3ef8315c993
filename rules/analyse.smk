"""Reads the marked responses. Writes every table of statistics."""


rule tables:
    input:
        layout.responses,
    localrule: True
