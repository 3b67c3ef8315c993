"""The columns of imported responses, and the names that other files give them.

On the way here, a reader may add: `_file` (the log that a row is from), `_row` (a wide sheet's
row), and for our own responses `_order` (the shuffle) and `_offered` (a valid choice).
"""

from examinee.questions.headings import QUESTION_ALIASES, alias_table

CELL = ["model", "year", "question", "run"]
COUNTS = ["prompt_tokens", "completion_tokens", "reasoning_tokens"]
AMOUNTS = ["cost_usd", "latency_s"]
_ABOUT_THE_CALL = ["input", "time", "served_model", "host", "settings", "ignored_settings"]

DTYPES = (
    dict.fromkeys([*CELL, "selected", "reply", "has_reply", "outcome", "order", "source"], "str")
    | {"run": "int64", "has_reply": "bool"}
    | dict.fromkeys(_ABOUT_THE_CALL, "str")
    | dict.fromkeys(COUNTS, "Int64")
    | dict.fromkeys(AMOUNTS, "float64")
)

_SURE_ALIASES = alias_table(
    model="model_name llm chatbot model_id",
    run="run_number run_no run_id repeat repetition rep replicate trial attempt iteration epoch",
    selected="option_selected selected_option selected_answer selection model_answer llm_answer "
    "predicted prediction predicted_answer pred chosen choice given_answer extracted_answer",
    reply="response raw_response raw_reply model_response llm_response model_output output "
    "completion",
    status="outcome",
    prompt_tokens="input_tokens",
    completion_tokens="output_tokens",
    **dict.fromkeys(["reasoning_tokens", *AMOUNTS, *_ABOUT_THE_CALL], ""),
)
IMPORT_ALIASES = _SURE_ALIASES | {
    name: aliases for name, aliases in QUESTION_ALIASES.items() if name != "image"
}
