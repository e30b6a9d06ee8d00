"""The compliance log."""
