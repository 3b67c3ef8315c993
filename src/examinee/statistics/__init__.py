"""From marked responses to tables."""
