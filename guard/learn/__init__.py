"""Rules made from examples and instructions, and the ladder that they climb."""
