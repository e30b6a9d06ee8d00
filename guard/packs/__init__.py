"""Rules and notes from git repositories, pinned in a lock file."""
