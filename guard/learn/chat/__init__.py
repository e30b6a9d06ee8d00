"""Learning from what a person says to an agent."""
