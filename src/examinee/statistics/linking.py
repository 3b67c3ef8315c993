"""Models can be put on one scale only if shared questions link them, directly or through others."""

import numpy as np


def largest_linked(sat: np.ndarray) -> np.ndarray:
    """Which rows of a model x question array of flags form the largest linked group."""
    counts = sat.astype(np.float32)
    linked = counts @ counts.T > 0
    while ((wider := linked @ linked) != linked).any():
        linked = wider
    return linked[linked.sum(axis=1).argmax()]


def left_out(names: list[str], kept: np.ndarray, why: str) -> str:
    """A sentence for an analysis's note; empty if every name was kept."""
    others = [name for name, keep in zip(names, kept, strict=True) if not keep]
    return f"Left out for {why}: {', '.join(others)}." if others else ""


def unlinked(models: list[str], linked: np.ndarray) -> str:
    return left_out(models, linked, "sharing no question with the other models")


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
