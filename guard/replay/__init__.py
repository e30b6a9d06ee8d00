"""Running the calls in agents' past transcripts through today's policy."""
