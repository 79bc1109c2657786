"""From texts to senses, in memory: what every way of tagging calls."""
