"""What secrets look like, and how they are masked."""
