"""The order of the stages that every event of every agent runs through."""
