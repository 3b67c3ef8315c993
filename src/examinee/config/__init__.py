"""A study's settings: their schema, and loading them with clear errors."""
