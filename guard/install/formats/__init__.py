"""Editing JSON, YAML and TOML in place, so that every other byte of a file stays as it was."""
