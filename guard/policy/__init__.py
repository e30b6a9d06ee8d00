"""Rules and settings: their schema, their compiled form and the evaluator."""
