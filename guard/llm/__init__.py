"""The optional model: one question, one structured answer. Off until the person configures it."""
