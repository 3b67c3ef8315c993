"""Which of a study's models depend on the images."""

from examinee.config.study import Study


def years_unseen(study: Study, route: str) -> list[str] | None:
    """The years that every model with this input skips; `None` if no model has that input."""
    skips = [set(m.skip_years) for m in study.asked_models.values() if m.route == route]
    return sorted(set.intersection(*skips)) if skips else None


def is_shown(study: Study, route: str, year: str) -> bool:
    unseen = years_unseen(study, route)
    return unseen is not None and year not in unseen


def pays_for_ocr(study: Study) -> bool:
    return study.ocr.engine == "mistral" and years_unseen(study, "ocr") is not None
