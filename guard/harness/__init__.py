"""What each agent sends to a hook and accepts from it, as data, and the code that reads it."""
