"""Checks the built-in grammars against the programs themselves. Run `python -m tools.manuals`."""
