"""The types, matching and `decide()`. Nothing here does I/O."""
