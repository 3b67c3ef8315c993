"""Sit language models for a multiple-choice exam and report the statistics."""
