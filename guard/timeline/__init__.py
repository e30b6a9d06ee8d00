"""Restore points, the changes between them, and undo."""
