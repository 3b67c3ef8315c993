"""From questions to journalled replies and shards. The stage that costs money."""
