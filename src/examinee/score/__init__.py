"""From replies and the key to marked responses."""
