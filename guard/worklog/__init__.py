"""A note of what the agents did, written by `guard checkpoint` or its timer."""
