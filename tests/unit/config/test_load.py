from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examinee.config.load import load_study
from examinee.errors import StudyError
from examinee.layout import folder_name
from support.study import ROOT

VALID = "questions: [{table: key.csv}]\nmodels:\n  M: {provider: local, id: m}\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("key.csv").touch()

    def load_text(text, encoding="utf-8"):
        Path("config.yaml").write_bytes(text.encode(encoding))
        return load_study([Path("config.yaml")])

    return load_text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VALID + "rusn: 3", "rusn: unknown key. Did you mean 'runs'?"),
        (
            VALID + "analysis: {refrence: M}",
            "analysis.refrence: unknown key. Did you mean 'reference'?",
        ),
        (VALID + "analysis: {reference: m}", "Did you mean 'M'?"),
        (
            VALID.replace("id: m", "id: m, skip_year: 1"),
            "models.M.skip_year: unknown key. Did you mean 'skip_years'?",
        ),
        (VALID.replace("id: m", "id: m, price: {inptu: 1}"), "Did you mean 'input'?"),
        (VALID.replace("table", "tabel"), "questions[1].tabel: unknown key. Did you mean 'table'?"),
        (
            VALID.replace("key.csv", "kye.csv"),
            "questions[1].table: 'kye.csv' does not exist. Did you mean 'key.csv'?",
        ),
        (VALID.replace("local", "locl"), "Did you mean 'local'?"),
        (VALID.replace("id: m", "id: m, input: orc"), "'text', 'image' or 'ocr'"),
        (VALID.replace(", id: m", ""), "add 'id'"),
        (VALID.replace("id: m", "id: m, extra_body: {seed: 1}"), "remove 'seed'"),
        (VALID + "  M: {provider: local, id: other}", "line 4: found duplicate key"),
        (VALID + "  m: {provider: local, id: other}", "differ only in case"),
        (VALID + "\truns: 3", "line 4"),
        (VALID + "runs: 0", "runs: Input should be greater than or equal to 1"),
        (VALID + "budget_usd: .inf", "budget_usd"),
        (VALID + "prompt: 'Answer {questoin}'", "{questoin} is no placeholder"),
        (VALID + "results_dir: .", "a folder of its own"),
        (VALID + "providers: {lab: {}}", "add 'base_url' or 'command'"),
        (VALID + "providers: {lab: {base_url: 'localhost:80'}}", "full address"),
        (VALID.replace("id: m", "id: m, input: image") + "shuffle_options: true", "needs 'text'"),
        ("a: &a [*a]", "too deeply"),
        ("", "The study is empty"),
        ("- runs", "must hold settings"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(load, text, message):
    with pytest.raises(StudyError) as stop:
        load(text)
    assert message in str(stop.value)


@pytest.mark.parametrize("field", ["api_key_env: sk-or-v1-secret", "api_key: sk-or-v1-secret"])
def test_a_key_pasted_into_the_config_is_refused_and_not_echoed(load, field):
    with pytest.raises(StudyError) as stop:
        load(VALID + f"providers: {{openrouter: {{{field}}}}}")
    assert "api_key_env" in str(stop.value) and "secret" not in str(stop.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows_loads(load, encoding):
    assert load((VALID + "title: Médecine").replace("\n", "\r\n"), encoding).title == "Médecine"


def test_labels_stay_as_typed_and_numbers_stay_numbers(load):
    model = (
        "{provider: local, id: m, skip_years: [007, 2024], temperature: 0.70, "
        "extra_body: {top_p: 0.90}}"
    )
    loaded = load(VALID + f"  4.10: {model}\nbudget_usd: 2.50\nimports:\n")
    assert loaded.models["4.10"].skip_years == ["007", "2024"]
    assert (loaded.models["4.10"].temperature, loaded.budget_usd) == (0.7, 2.5)
    assert loaded.models["4.10"].extra_body == {"top_p": 0.9}


def test_a_second_file_replaces_the_models_of_the_first(load):
    load(VALID)
    Path("other.yaml").write_text("models: {N: {provider: local, id: n}}")
    assert list(load_study([Path("config.yaml"), Path("other.yaml")]).models) == ["N"]


def test_the_family_defaults_to_the_leading_letters(load):
    assert [load(VALID).family_of(name) for name in ("GPT-4o", "o3", "7b")] == ["GPT", "o", "7b"]


@pytest.mark.parametrize(
    ("name", "models"), [("config", 3), ("paper", 15), ("paper-openrouter", 8)]
)
def test_the_shipped_configs_load_and_keep_their_results_apart(load, name, models):
    for folder in ("example/images", "exam/images"):
        Path(folder).mkdir(parents=True)
        Path(folder).with_name("key.csv").touch()
    study = load((ROOT / f"config/{name}.yaml").read_text())
    assert len(study.models) == models
    assert study.results_dir == Path("results", "" if name == "config" else name)


@given(st.text(min_size=1), st.text(min_size=1))
def test_any_label_becomes_one_folder_of_its_own(first, second):
    name = folder_name(first)
    assert Path(name).name == name and name[0].isalnum() and not set(name) & set("{}$\\\n")
    assert (name == folder_name(second)) == (first == second)


@pytest.mark.parametrize(
    "body", ["{api_key: sk-123456}", "{auth: {token: sk-123456}}", "{X-Api-Key: sk-123456}"]
)
def test_a_key_in_extra_body_is_refused_without_being_shown(load, body):
    with pytest.raises(StudyError, match="published with the results") as refusal:
        load(VALID + f"  Other: {{provider: local, id: m, extra_body: {body}}}\n")
    assert "sk-123456" not in str(refusal.value)


def test_settings_that_only_sound_like_keys_pass(load):
    body = "{prompt_cache_key: exam, eos_token: END, min_tokens: 3}"
    loaded = load(VALID + f"  Other: {{provider: local, id: m, extra_body: {body}}}\n")
    assert loaded.models["Other"].extra_body["prompt_cache_key"] == "exam"
