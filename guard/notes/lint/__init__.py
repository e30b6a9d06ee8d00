"""Finding what has gone stale in the notes."""
