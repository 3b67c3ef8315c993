"""Fetches what the Slurm test needs, since it runs with no network."""

import subprocess

from examinee.workflow.tools import tool_bin

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

if __name__ == "__main__":
    for tool in ("ocr", "r"):
        tool_bin(tool)
    load = f"import transformers; transformers.pipeline('text-generation', {SMALL_MODEL!r})"
    subprocess.run([tool_bin("local") / "python", "-c", load], check=True)
