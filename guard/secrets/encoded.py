"""Reads the base64 in a text, so that the secrets inside it can be found."""

from __future__ import annotations

from guard.secrets.shapes import ALPHANUMERIC, Alphabet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.secrets.shapes import Span

_BASE64 = Alphabet(f"{ALPHANUMERIC}+/-_")
_SHORTEST_BASE64, _WRAPPED_BASE64 = 11, 60
_BREAKS = ("\n", "\r\n")
_READABLE = "\t\r\n" + "".join(map(chr, range(32, 127)))
_SHORTEST_TEXT = 7


class Decoded:
    """`text` is all that is readable in the decoded blocks. `letters` count as readable too."""

    def __init__(self, source: str, letters: str) -> None:
        self.text = ""
        self._source = source
        self._blocks = _base64_blocks(source)
        if not self._blocks:
            return
        import binascii

        # Each block is padded to whole groups and set apart by zero bytes, to decode all at once.
        pieces = ["".join(source[start:end].split()) for start, end in self._blocks]
        self._pieces = [piece + "A" * (8 - len(piece) % 4) for piece in pieces]
        encoded = "".join(self._pieces).replace("-", "+").replace("_", "/")
        # What stands before a block, such as a path, may be taken for its start.
        shifted = ("A" * shift + encoded + "A" * (4 - shift) for shift in range(4))
        data = b"".join(map(binascii.a2b_base64, shifted))
        self._stride = len(data) // 4
        readable = Alphabet(_READABLE + ("" if letters.isascii() else letters))
        self._runs = list(readable.runs(data, _SHORTEST_TEXT))
        self.text = b"\0".join([data[start:end] for start, end in self._runs]).decode("latin-1")
        self._starts: tuple[list[int], list[int]] | None = None

    def block_at(self, position: int) -> Span:
        """Where the block lies in the source that this position of `text` was decoded from."""
        from bisect import bisect_right
        from itertools import accumulate

        if not self._starts:
            lengths = (end - start + 1 for start, end in self._runs)
            self._starts = [0, *accumulate(lengths)], [0, *accumulate(map(len, self._pieces))]
        in_text, in_encoded = self._starts
        run = bisect_right(in_text, position) - 1
        byte = (self._runs[run][0] + position - in_text[run]) % self._stride
        start, end = self._blocks[bisect_right(in_encoded, byte * 4 // 3) - 1]
        start += self._source[start - 1 : start] == "\\"  # the `n` of an escaped line break
        padding = self._source[end : end + 2]
        return start, end + len(padding) - len(padding.lstrip("="))


def _base64_blocks(text: str) -> list[Span]:
    """The runs that could be base64. One that is wrapped over several lines is one block."""
    blocks: list[Span] = []
    next_line = -1  # where the latest block would go on
    for start, end in _BASE64.runs(text, _SHORTEST_BASE64):
        run = text[start:end]
        if start == next_line:
            start = blocks.pop()[0]
        elif run.islower() or run.isupper():
            continue
        if len(run) >= _WRAPPED_BASE64 and len(run) % 4 == 0 and text.startswith(_BREAKS, end):
            next_line = text.index("\n", end) + 1
            end = _with_last_line(text, end, next_line)
        blocks.append((start, end))
    return blocks


def _with_last_line(text: str, end: int, start: int) -> int:
    """Where a wrapped block ends, if the line at `start` is too short to count as a run."""
    line = text[start : start + 14].partition("\n")[0].removesuffix("\r")
    line = line[: line.rfind("=") + 1] or line
    is_base64 = len(line) in (4, 8, 12) and not line.rstrip("=").strip(f"{ALPHANUMERIC}+/")
    return start + len(line.rstrip("=")) if is_base64 else end
