"""The one pipeline that every event of every agent runs through."""
