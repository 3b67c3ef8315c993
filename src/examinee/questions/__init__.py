"""From keys, banks, images and PDFs to one table of questions."""
