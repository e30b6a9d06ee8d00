"""Copies of unsaved work, and their restoring."""
