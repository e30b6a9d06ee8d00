"""Wiring guard into agents, checking that it is active, and taking it out again."""
