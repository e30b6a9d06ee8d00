"""One policy for every AI coding agent.

The names in `__all__` are the Python API, which `docs/api.md` describes. Every module of this
package is internal.
"""

__version__ = "0.2.0"
__all__ = ["Decision", "Finding", "Guard", "GuardError"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.api import Decision, Finding, Guard, GuardError
else:

    def __getattr__(name: str) -> object:
        """The hook imports this package too, and must not pay for the API."""
        if name not in __all__:
            raise AttributeError(f"module 'guard' has no attribute {name!r}")
        import guard.api

        return getattr(guard.api, name)
