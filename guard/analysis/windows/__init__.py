"""cmd, Windows programs, and what they share with PowerShell: paths and the environment."""
