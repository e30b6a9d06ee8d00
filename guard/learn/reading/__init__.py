"""Reads written English with no model: the things that a line names, and whether it bans them."""
