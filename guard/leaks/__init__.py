"""The stages that keep secrets from the model, and tell the person of those that reached it."""
