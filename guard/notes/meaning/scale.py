"""One scale of closeness for every model, so that one set of thresholds serves them all."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from guard.notes.meaning.files import ModelUnusable

if TYPE_CHECKING:
    from guard.notes.meaning.encoder import Encoder

_LEAST_FOUND = 0.6  # of the answers; chance finds one in twelve
_MULTILINGUAL = 0.35
_SPREADS = 4.5  # standard deviations from an unrelated text to an answer


class Scale(NamedTuple):
    unrelated: float  # the usual cosine of a question and a text on another subject
    related: float  # and of a question and its answer
    multilingual: bool

    def closeness(self, cosine: float) -> float:
        return (cosine - self.unrelated) / (self.related - self.unrelated)


def measure(encoder: Encoder) -> Scale:
    """Raises `ModelUnusable` for a model that runs, but was not made to compare texts."""
    import numpy as np

    from guard.host import yamlfile

    probes = yamlfile.load(os.path.join(os.path.dirname(__file__), "probes.yaml")).data
    answers = np.array([encoder.passage(answer) for _, answer in probes["english"]])
    cosines = np.array([encoder.query(question) for question, _ in probes["english"]]) @ answers.T
    is_pair = np.eye(len(answers), dtype=bool)
    unrelated, related = float(cosines[~is_pair].mean()), float(cosines[is_pair].mean())
    found = (cosines.argmax(axis=1) == np.arange(len(answers))).mean()
    if found < _LEAST_FOUND or related <= unrelated:
        raise ModelUnusable("it does not tell related texts from unrelated ones")
    # Where unrelated texts vary widely, some would otherwise pass for answers by chance.
    related = max(related, unrelated + _SPREADS * float(cosines[~is_pair].std()))
    translated = np.array([encoder.query(question) for question in probes["translated"]])
    across = float((translated @ answers.T).diagonal().mean())
    scale = Scale(unrelated, related, False)
    return scale._replace(multilingual=scale.closeness(across) >= _MULTILINGUAL)
