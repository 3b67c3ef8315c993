"""The six reporting items of MI-CLEAR-LLM, filled in from the study's records."""

import json
from collections.abc import Iterator

from examinee.config.study import DEFAULT_PROMPT
from examinee.manuscript import exam, grids, querying
from examinee.manuscript.blocks import Block, Paragraph, TableBlock, Title, ask
from examinee.manuscript.facts import Facts, settings_of
from examinee.manuscript.references import References
from examinee.report.tables import Row

_NO_SEARCH = json.dumps({"enabled": False, "id": "web"})


def checklist(facts: Facts) -> Iterator[Block]:
    references = References(facts.versions)
    yield Title("MI-CLEAR-LLM checklist", 0)
    yield Paragraph(
        [f"The six reporting items {references.cite('mi-clear')} for “{facts.study.title}”."]
    )
    yield Title("1. Identification and specification of the models")
    yield Paragraph([*querying.identity(facts, "Table 1"), *_web_access(facts)])
    yield Paragraph([ask("give the manufacturer of each model.")])
    yield TableBlock("Table 1", grids.models(facts))
    yield Title("2. Handling of stochasticity")
    yield Paragraph([*querying.stochasticity(facts), "Table 2 gives the settings."])
    yield TableBlock("Table 2", grids.settings(facts))
    yield Title("3. Exact wording of the prompt")
    yield from querying.prompts(facts)
    yield Title("4. How the prompt was applied")
    yield Paragraph(querying.application(facts, references))
    yield Title("5. Prompt testing and optimisation")
    stock = [row for row in facts.asked if facts.study.prompt_of(row.model) == DEFAULT_PROMPT]
    default = f"The prompt for {facts.who(stock)} was Examinee's default." if stock else ""
    yield Paragraph([default, querying.prompt_testing(facts)])
    yield Title("6. Independence of the test data")
    yield Paragraph([exam.source(facts), querying.independence(facts), _contamination(facts)])
    yield Title("References")
    yield from (Paragraph([entry], "Reference") for entry in references.entries())


def _web_access(facts: Facts) -> Iterator[str]:
    def searched_off(row: Row) -> bool:
        plugins = settings_of(row).get("plugins", [])
        return bool(plugins) and all(_NO_SEARCH in each for each in plugins)

    if off := [row for row in facts.asked if searched_off(row) and ":online" not in row.id]:
        yield f"OpenRouter's web-search plug-in was switched off for {facts.who(off)}."
    # A hosted model may search of its own accord, which no request shows.
    if unsure := [row for row in facts.models if row in facts.imported or not facts.is_local(row)]:
        yield ask(f"say whether {facts.who(unsure)} could search the web.")
    else:
        yield "No model was given access to the web."


def _contamination(facts: Facts) -> str:
    if not (rows := [row for row in facts.tables.rows("contamination") if row.p is not None]):
        return ""
    return (
        f"For {facts.who(rows)}, accuracy was compared before and after the knowledge cut-off; "
        "the Results give the outcome."
    )
