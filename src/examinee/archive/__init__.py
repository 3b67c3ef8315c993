"""Packing a study so that someone else can rebuild its tables, and that rebuild."""
