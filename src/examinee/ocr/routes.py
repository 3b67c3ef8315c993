"""Which of a study's models depend on the images."""

from examinee.config.study import Study
from examinee.layout import REVIEW

CORRECTIONS = REVIEW / "ocr"


def _years_unseen(study: Study, route: str) -> list[str] | None:
    """The years that every model with this input skips; `None` if no model has that input."""
    skips = [set(m.skip_years) for m in study.asked_models.values() if m.route == route]
    return sorted(set.intersection(*skips)) if skips else None


def is_shown(study: Study, route: str, year: str) -> bool:
    unseen = _years_unseen(study, route)
    return unseen is not None and year not in unseen


def pays_for_ocr(study: Study) -> bool:
    return study.ocr.engine == "mistral" and _years_unseen(study, "ocr") is not None


def settings_used(study: Study) -> list[object]:
    """All of the config that OCR depends on. Adding a model seldom changes it."""
    mistral = study.providers.get("mistral")
    return [
        study.ocr,
        bool(study.asked_models),
        any(CORRECTIONS.rglob("*.txt")) and _years_unseen(study, "image"),
        pays_for_ocr(study) and [_years_unseen(study, "ocr"), mistral and mistral.base_url],
    ]
