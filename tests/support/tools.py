"""Kept for a moment; import from examinee.workflow.tools."""

from examinee.workflow.tools import tool_bin as tool_bin
