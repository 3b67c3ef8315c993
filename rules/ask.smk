"""Reads the questions, without their key. Writes the journal and a shard per model x year x run."""

SHARDS = {}
