"""The vault: reading, indexing, searching and judging Markdown notes."""
