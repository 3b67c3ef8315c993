"""How large a local model is, judged by its name, and what follows from that."""

import re

_SIZE_IN_NAME = re.compile(r"(?:(\d+)x)?(\d+(?:\.\d+)?)([bm])(?![a-z0-9])", re.IGNORECASE)
_UNNAMED_BILLIONS = 8
_MOST_BILLIONS_IN_FLOAT32 = 2
_SERVER_MB = 3000
# For loading, and for the attention cache.
_HEADROOM = 1.5


def runs_in_float32(model_id: str) -> bool:
    """Most CPUs only emulate the usual bfloat16, several times slower. It pays if memory allows."""
    return _billions(model_id) <= _MOST_BILLIONS_IN_FLOAT32


def server_memory_mb(model_id: str) -> int:
    bytes_a_weight = 4 if runs_in_float32(model_id) else 2
    return _SERVER_MB + round(_billions(model_id) * 1000 * bytes_a_weight * _HEADROOM)


def _billions(model_id: str) -> float:
    """The parameters in a name such as `Llama-3.1-8B`, `135M` or `8x7B`."""
    sizes = [
        int(experts or 1) * float(size) / (1000 if unit in "Mm" else 1)
        for experts, size, unit in _SIZE_IN_NAME.findall(model_id)
    ]
    return max(sizes, default=_UNNAMED_BILLIONS)
