"""What the disk and git say, fetched only when asked."""
