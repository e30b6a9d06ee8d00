"""One policy for every AI coding agent.

The commands, their JSON output and the stored formats are the public surface. Every module of
this package is internal.
"""

__version__ = "0.1.0"
