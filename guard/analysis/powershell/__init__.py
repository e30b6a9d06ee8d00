"""PowerShell: a parser, and an interpreter that finds effects without running anything."""
