"""Snapshots of unsaved work, and their restoring."""
