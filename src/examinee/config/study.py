"""The top level of `config/config.yaml`."""

import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from examinee.config.analysis import Analysis
from examinee.config.base import Label, OneOrMany, Settings
from examinee.config.manuscript import Manuscript
from examinee.config.models import Model, Prompt, Provider
from examinee.config.papers import Ocr
from examinee.config.report import Report
from examinee.config.sources import ImportSource, QuestionSource
from examinee.errors import suggest
from examinee.layout import Layout, folder_name

BUILT_IN_PROVIDERS = ("openrouter", "mistral", "local")
DEFAULT_BUDGET_USD = 10.0
# Part of every request, so a change here would make each study pay for its replies again.
DEFAULT_PROMPT = (
    "Answer this multiple-choice exam question.\n\n{question}\n\n"
    "Choose {pick}. Options are lettered A, B, C and so on, in the order shown. "
    'Reply with "Answer:" and your choice in letters, and nothing else.'
)


class Study(Settings):
    """A study: `questions` with `models`, or `imports`, or both."""

    title: Label = "Language models on a multiple-choice exam"
    """Heads the report and the manuscript."""
    questions: Annotated[list[QuestionSource], OneOrMany] = []
    """The exam."""
    runs: int = Field(default=3, ge=1, le=1000)
    """How many times each model answers each question."""
    models: dict[Label, Model] = {}
    """The examinees, by the name that tables and charts will show."""
    providers: dict[Label, Provider] = {}
    """Further servers, and changes to the built-in ones."""
    imports: Annotated[list[ImportSource], OneOrMany] = []
    """Earlier results, which join the study at no cost."""
    budget_usd: float | None = Field(default=None, ge=0)
    """Caps all that the study ever spends, in US dollars. Default: 10."""
    prompt: Prompt = DEFAULT_PROMPT
    """`{question}` stands for the question, and `{pick}` for how many options to choose."""
    shuffle_options: bool = False
    """Gives each run its own order of options, the same for all models. Needs `input: text`."""
    ocr: Ocr = Ocr()
    """How images are turned into text."""
    analysis: Analysis = Analysis()
    """Choices that shape the statistics."""
    report: Report = Report()
    """What the report shows."""
    manuscript: Manuscript = Manuscript()
    """Facts for the manuscript that only the author knows."""
    results_dir: Path = Path("results")
    """Where results go. Two configs in one folder each need their own."""
    from_archive: bool = False
    """In an archive's config: the study starts from the archived responses and asks nothing."""

    @property
    def layout(self) -> Layout:
        return Layout(self.results_dir)

    @property
    def asked_models(self) -> dict[str, Model]:
        return {name: model for name, model in self.models.items() if model.provider}

    def prompt_of(self, name: str) -> str:
        return self.models[name].prompt or self.prompt

    def family_of(self, name: str) -> str:
        if name in self.models and (family := self.models[name].family):
            return family
        leading = re.match(r"[^\W\d_]+", name)
        return leading[0] if leading else name

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if problems := self._source_problems() + self._model_problems():
            raise ValueError("\n".join(problems))
        return self

    def _source_problems(self) -> list[str]:
        problems = []
        if not self.questions and self.asked_models:
            problems.append("questions: models with a provider need questions to answer.")
        elif not self.questions and not self.imports:
            problems.append("The study is empty: give 'questions' and 'models', or 'imports'.")
        if re.search(r"[{}]", str(self.results_dir)) or Path.cwd().is_relative_to(
            self.results_dir.resolve()
        ):
            problems.append("results_dir: name a folder of its own, without braces.")
        for name, provider in self.providers.items():
            if provider.base_url and (provider.command or name == "local"):
                problems.append(
                    f"providers.{name}.base_url: a server that Examinee starts gets its own "
                    "address. Give a server that is already running a provider of its own."
                )
            if name not in BUILT_IN_PROVIDERS and not (provider.base_url or provider.command):
                problems.append(f"providers.{name}: add 'base_url' or 'command'.")
        return problems

    def _model_problems(self) -> list[str]:
        problems = []
        known = [*BUILT_IN_PROVIDERS, *self.providers]
        folders: dict[str, str] = {}
        for name, model in self.models.items():
            # Macs and Windows would put both in one folder.
            if (other := folders.setdefault(folder_name(name).lower(), name)) != name:
                problems.append(f"models: '{other}' and '{name}' differ only in case. Rename one.")
            if not model.provider:
                if not self.imports:
                    problems.append(
                        f"models.{name}: add 'provider' and 'id', or import its results."
                    )
                continue
            if model.provider not in known:
                problems.append(
                    f"models.{name}.provider: '{model.provider}' is not defined."
                    + suggest(model.provider, known)
                )
            if self.shuffle_options and model.route != "text":
                problems.append(
                    f"models.{name}.input: shuffle_options needs 'text', because an image fixes "
                    "the order of its options."
                )
        reference = self.analysis.reference
        if reference and not self.imports and reference not in self.models:
            problems.append(
                f"analysis.reference: '{reference}' is not among the models."
                + suggest(reference, list(self.models))
            )
        return problems
