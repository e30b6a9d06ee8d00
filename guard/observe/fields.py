"""The part of `Facts` that is worked out from the rest, on the real disk and the imaginary one."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Effect
    from guard.core.path_patterns import PathPatterns
    from guard.core.scope import Scope


class DerivedFacts:
    """Each field is a function of its name, in a module that is loaded when a rule needs it."""

    def derive(self, field: str, effect: Effect, scope: Scope) -> object:
        if field in ("loss", "disposable"):
            from guard.observe import loss

            return getattr(loss, field)(effect, scope)
        if field == "other_checkout":
            from guard.observe.checkouts import other_checkout

            return other_checkout(effect, scope)
        if field in ("changes", "keys"):
            from guard.observe import changes

            return getattr(changes, field)(effect, scope)
        if field == "recoverable":
            from guard.observe.databases import recoverable

            return recoverable(effect, scope)
        if field == "changed":
            from guard.observe.commits import changed

            return changed(effect, scope)
        if field in ("secrets", "committable"):
            from guard.observe import outgoing

            return getattr(outgoing, field)(effect, scope)
        if field in ("plain", "secret_files", "denied"):
            # Every read asks for these, and most need no further module.
            if field == "denied" and not scope.facts.denied_reads(scope.project):
                return []
            if field == "secret_files" and effect.fields.keys().isdisjoint(("recursive", "only")):
                return []
            from guard.observe import searches

            return getattr(searches, field)(effect, scope)
        if field == "own_service":
            from guard.observe.requests import own_service

            return own_service(effect, scope)
        if field == "masks":
            from guard.observe.masks import masks

            return masks(effect, scope)
        from guard.observe import derived

        return getattr(derived, field)(effect, scope)

    def relates(
        self, relation: str, effect: Effect, path: str, patterns: PathPatterns, scope: Scope
    ) -> bool:
        from guard.observe import relations

        return bool(getattr(relations, relation)(effect, path, patterns, scope))
