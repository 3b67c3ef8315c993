"""Reads the tables. Writes the report."""


rule report:
    input:
        rules.tables.input,
    localrule: True
