"""One reader per language. Each has `read(command, text)` and emits through the command."""
