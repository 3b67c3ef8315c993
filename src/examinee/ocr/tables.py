"""The published table of this stage."""

from examinee.files.published import Column, Table

OCR = Table(
    "ocr",
    "OCR of each question image",
    {
        "year": Column("text", "The question's year."),
        "question": Column("text", "The question's number."),
        "engine": Column("text", "`tesseract`, or the Mistral OCR model."),
        "n_words": Column("count", "Words in the text."),
        "n_options": Column("count", "Options that the question has."),
        "n_options_found": Column("count", "Options found in the text."),
        "empty": Column("flag", "No text was read, though the image is the whole question."),
        "options_missing": Column("flag", "Not all of the options were found in the text."),
        "has_figure": Column("flag", "The image has a figure, which the text cannot convey."),
        "cites_figure": Column("flag", "The text refers to a figure."),
        "figure_absent": Column("flag", "The text refers to a figure that the image lacks."),
        "corrected": Column("flag", "A person's text from `review/ocr` replaced the OCR."),
        "flagged": Column("flag", "Empty, short of options or dependent on a figure."),
    },
)
