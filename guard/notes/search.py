"""One prompt, set against the passages of every index: by keywords, and by meaning if asked."""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from typing import TYPE_CHECKING

from guard.notes import ranking
from guard.notes.query import Query
from guard.notes.ranking import Evidence, Hit
from guard.notes.weights import weigh
from guard.secrets.mask import mask

if TYPE_CHECKING:
    from guard.notes.index import Index, Stored
    from guard.notes.meaning.model import Comparison
    from guard.notes.note import Note
    from guard.notes.vault import Vault

# So many passages of each index are looked at closely, for each of the two rankings.
_CANDIDATES = 40
_MOST_CANDIDATES = 4000


class Search:
    def __init__(self, text: str, vault: Vault, indexes: Sequence[Index]) -> None:
        self.text = text
        self.query = Query(text, indexes)
        self.meaning: Comparison | None = None
        self._vault = vault
        self._scores = {index: self.query.scores(index) for index in indexes}

    def passages(self, notes: int, *, advice_only: bool = False) -> list[Hit]:
        """Best first, from at least this many notes if so many match.

        With `advice_only`, indexes and worklogs are passed over.
        """
        hits = []
        for index, (totals, _) in self._scores.items():
            depth = max(_CANDIDATES, 2 * notes)
            while True:
                numbers = set(heapq.nlargest(depth, totals, key=totals.__getitem__))
                if self.meaning:
                    numbers.update(index.numbers_with(self.meaning.nearest(index, depth)))
                found = index.passages(numbers, advice_only=advice_only)
                is_all = len(numbers) < depth or depth > _MOST_CANDIDATES
                if is_all or len({stored.path for stored in found}) >= notes:
                    break
                depth *= 4
            hits += self._hits(index, found)
        return sorted((hit for hit in hits if hit.score > 0), key=_order)

    def notes(self, limit: int, *, advice_only: bool = False) -> list[Hit]:
        """The best passage of each of the best notes."""
        return ranking.best_of_each_note(self.passages(limit, advice_only=advice_only))[:limit]

    def best_in(self, note: Note) -> Hit:
        """The note's best passage. The note may have changed, or be from outside the vault."""
        for index in self._scores:
            if index.is_fresh(note.path) and (found := index.passages(index.numbers_in(note.path))):
                return min(self._hits(index, found), key=_order)
        query, hits = self.query, []
        parts = weigh(note)
        query.count(term for part in parts for term in part.subject)
        for passage, weights, subject, wording in parts:
            words = query.matches(weights).values()
            phrases = query.phrases(f" {' '.join(wording)} ")
            evidence = Evidence(
                sum(words), max(words, default=0), phrases, query.share_of(subject), None
            )
            score = ranking.score(evidence, len(parts), query.passages)
            hits.append(Hit(note.path, note.name, mask(note.title), score, passage, evidence))
        return min(hits, key=_order)

    def is_fresh(self, path: str) -> bool:
        """Whether what was found in the note is still what it says."""
        return any(index.is_fresh(path) for index in self._scores)

    def _hits(self, index: Index, found: list[Stored]) -> list[Hit]:
        query, (totals, strongest) = self.query, self._scores[index]
        query.count(term for stored in found for term in stored.subject)
        names = {path: self._vault.name(path) for path in {stored.path for stored in found}}
        hits = []
        for stored in found:
            evidence = Evidence(
                totals.get(stored.number, 0),
                strongest.get(stored.number, 0),
                query.phrases(stored.wording),
                query.share_of(stored.subject),
                self.meaning.of_stored(index, stored.digest) if self.meaning else None,
            )
            score = ranking.score(evidence, stored.note_length, query.passages)
            path = stored.path
            hits.append(Hit(path, names[path], stored.title, score, stored.passage, evidence))
        return hits


def _order(hit: Hit) -> tuple[float, str, int]:
    return -hit.score, hit.name, hit.passage.line
