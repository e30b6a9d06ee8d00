"""Rules on what really changed: after a call, at the end of a turn, and in a diff."""
