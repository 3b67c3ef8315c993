"""Kinds of chart. They know nothing of the tables, and lay themselves out for any width."""
