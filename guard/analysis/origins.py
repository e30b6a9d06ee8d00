"""Where the text in a hole comes from."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from guard.analysis.selection import Selection
    from guard.core.model import Effect


class Origin:
    """What is known about text that is itself unknown."""

    def __init__(
        self,
        *,
        effect: Effect | None = None,
        made_from: str = "",
        file: str = "",
        matching: Sequence[str] = (),
        paths: Sequence[Selection] = (),
        harmless: bool = False,
        changes: Sequence[str] = (),
    ) -> None:
        self.effect = effect  # the read or download that yields it, told where the text ends up
        self.made_from = made_from  # the text that a filter turned into this
        self.file = file  # it is exactly this file's content
        self.matching = matching  # only the lines that match these patterns are kept
        self.paths = paths  # it is a list of these paths
        self.changes = changes  # it is the diff of these paths, or their committed content
        # It lists the processes whose name and command line pass this test.
        self.processes: Callable[[str, str], bool] | None = None
        self.template = ""  # what each of its lines looks like, if a filter spells that out
        self.inserted = ""  # words of a filter's own that it puts somewhere in the text
        self.harmless = harmless  # whatever it names can go: it is checked, or merged already
