"""The notes in an agent session: priming, the gate and the verifier."""
