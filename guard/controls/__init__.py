"""What only the person may do: approve a call, pause guard, trust a project."""
