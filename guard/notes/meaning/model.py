"""The embedding model as the rest of guard meets it. Whatever fails here, keywords carry on."""

from __future__ import annotations

import heapq
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from guard.core.errors import describe
from guard.host import files
from guard.notes.database import Damaged
from guard.notes.meaning.encoder import Encoder
from guard.notes.meaning.files import ModelUnusable, identity
from guard.notes.meaning.scale import Scale, measure
from guard.notes.meaning.vectors import Vectors

if TYPE_CHECKING:
    from guard.host.context import Context
    from guard.notes.index import Index
    from guard.notes.meaning.encoder import Vector

_INDEXER_WAIT_SECONDS = 3600


class Comparison:
    """One text against the passages. A closeness is about 0 if unrelated, and 1 for an answer."""

    def __init__(self, model: Model, query: Vector, scale: Scale) -> None:
        self.multilingual = scale.multilingual
        self._model = model
        self._query = query
        self._scale = scale
        self._cosines = {index: store.cosines(query) for index, store in model.stores().items()}

    def nearest(self, index: Index, limit: int) -> list[int]:
        """Digests."""
        cosines = self._cosines[index]
        return heapq.nlargest(limit, cosines, key=cosines.__getitem__)

    def of_stored(self, index: Index, digest: int) -> float | None:
        """None for a passage that the background has not reached yet."""
        cosine = self._cosines[index].get(digest)
        return None if cosine is None else self._scale.closeness(cosine)

    def of_text(self, text: str) -> float | None:
        with self._model.falling_back():
            return self._scale.closeness(float(self._model.encoder().passage(text) @ self._query))
        return None


class Model:
    """Nothing is loaded until a text is to be compared or embedded."""

    def __init__(self, context: Context, folder: str, indexes: Sequence[Index]) -> None:
        self.problem = ""
        self.threads = 1  # the person's other work comes first
        self._folder = folder
        self._indexes = indexes
        self._told = os.path.join(context.cache_dir, "model-problem.txt")
        self._encoder: Encoder | None = None
        self._stores: dict[Index, Vectors] | None = None

    def encoder(self) -> Encoder:
        self._encoder = self._encoder or Encoder(self._folder)
        return self._encoder

    def stores(self) -> dict[Index, Vectors]:
        if self._stores is None:
            model = identity(self._folder)
            self._stores = {index: Vectors(index, model) for index in self._indexes}
        return self._stores

    @contextmanager
    def falling_back(self) -> Iterator[None]:
        try:
            yield
        except Damaged:
            self._stores = None  # they start anew, and the next search finds them behind
        except (ModelUnusable, OSError, sqlite3.Error) as error:
            self.problem = str(error) if isinstance(error, sqlite3.Error) else describe(error)

    def compare(self, text: str) -> Comparison | None:
        """None if the model cannot be used. Then `problem` says why."""
        if not self.problem:
            with self.falling_back():
                query = self.encoder().query(text)
                scales = filter(None, (store.scale() for store in self.stores().values()))
                found = Comparison(self, query, next(scales, None) or measure(self.encoder()))
                self._works()
                return found
        return None

    def _works(self) -> None:
        with suppress(OSError):
            os.unlink(self._told)

    def warning(self) -> str:
        return (
            f"guard: notes are searched by keywords only, since the embedding model cannot be"
            f" used: {self.problem.rstrip('.')}. `guard notes model` sets it up again."
        )

    def news(self) -> str:
        """The warning, if the person has not had it since the model last worked."""
        with suppress(OSError):
            if not self.problem or files.read_text(self._told) == self.problem:
                return ""
        with suppress(OSError):
            files.write_atomic(self._told, self.problem.encode(errors="replace"), durable=False)
        return self.warning()

    def needs_indexer(self) -> bool:
        """Whether passages lack vectors, and nobody is making them. This loads no model."""
        if not self.problem and not os.path.exists(self._told):
            with self.falling_back():
                return any(
                    store.database.on_disk
                    and store.is_behind()
                    and not (store.database.is_locked() or index.database.is_locked())
                    for index, store in self.stores().items()
                )
        return False

    def backlog(self) -> int:
        """How many passages lack a vector."""
        return sum(len(store.missing()) for store in self.stores().values() if store.is_behind())

    def update(self, progress: Callable[[int, int], None]) -> None:
        """Embed what is new. Raises `ModelUnusable`."""
        total, done = self.backlog(), 0
        if total:
            self._encoder = Encoder(self._folder, self.threads)

        def advance(count: int) -> None:
            nonlocal done
            done += count
            progress(min(done, total), total)

        for store in self.stores().values():
            with store.database.lock(_INDEXER_WAIT_SECONDS):
                if store.is_behind():
                    store.update(self.encoder(), advance)
        if done < total:  # another process did the rest
            progress(total, total)
        self._works()
