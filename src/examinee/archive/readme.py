"""What an archive tells the person who unpacks it."""

from importlib.metadata import version

from examinee.archive.contents import CHECKSUMS, JOURNAL_CONFIG, JOURNAL_RESULTS, VERSIONS

_ALWAYS = f"""\
# {{title}}

An archive of this study, made by Examinee {{version}}.

To rebuild its tables, report and manuscript pack, install that version and run this here:

    examinee run --cores 2

It needs no API key and asks no model. It checks the archived files against their checksums, and
`results/rebuild.txt` then says whether each table came out the same, byte for byte. To check the
files without Examinee, run `shasum -a 256 -c {CHECKSUMS}`.

| Path | Content |
| --- | --- |
| `config/config.yaml` | The study's settings, without its folders and servers |
| `archived/responses.csv`, `.parquet` | Each response: the option chosen, the key and the mark |
| `archived/questions.parquet` | Each question's key and groups, without its words |
| `archived/tables/` | The tables that a rebuild must give |
| `{VERSIONS.as_posix()}` | The software that made them |
"""
_WITHOUT_CONTENT = """
The archive holds no question text, image or raw reply.
"""
_WITH_CONTENT = f"""
It also holds the questions, any imported files and review decisions, and the journal of raw
replies. These may be confidential. To read and score the replies again, into
`{JOURNAL_RESULTS.root.as_posix()}/`:

    examinee run --cores 2 --configfile {JOURNAL_CONFIG.as_posix()}

That run has a budget of zero, but tries to ask what the journal lacks: a call that had failed, or
a question whose image OCR reads differently here. To give the models the text that they first saw,
copy `archived/ocr/`, if there is one, to `review/ocr/` before the run.
"""


def readme(title: str, full: bool) -> str:
    text = _ALWAYS.format(title=" ".join(title.split()), version=version("examinee"))
    return text + (_WITH_CONTENT if full else _WITHOUT_CONTENT)
