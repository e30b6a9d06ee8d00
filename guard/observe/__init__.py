"""Facts from the disk and git, fetched only when asked for: status, ownership, loss."""
