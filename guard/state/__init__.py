"""What guard remembers between hook processes, in SQLite."""
