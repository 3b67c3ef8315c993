"""From tables to the manuscript pack: a Word draft, a checklist, figures and a workbook."""
