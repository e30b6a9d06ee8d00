"""What an agent session has done and may do: requirements, limits, the ladder, approvals."""
