"""What a model's folder must hold. This needs none of the libraries that run it."""

from __future__ import annotations

import os
from collections.abc import Callable

from guard.core.errors import GuardError

TOKENIZER = "tokenizer.json"
POOLING = "1_Pooling/config.json"
LENGTH = "sentence_bert_config.json"
PROMPTS = "config_sentence_transformers.json"
OPTIONAL = (POOLING, LENGTH, PROMPTS)
# The quantised ones come first: they are a quarter of the size, and load and run faster.
_GRAPHS = ("model_quantized.onnx", "model_quint8_avx2.onnx", "model_int8.onnx", "model.onnx")


class ModelUnusable(GuardError):
    pass


def choose_graph(exists: Callable[[str], bool]) -> str:
    """The relative path of the ONNX file to run, or nothing."""
    return next((p for name in _GRAPHS for p in (f"onnx/{name}", name) if exists(p)), "")


def graph_in(folder: str) -> str:
    if not os.path.isdir(folder):
        raise ModelUnusable(f"there is no folder {folder}")
    graph = choose_graph(lambda name: os.path.isfile(os.path.join(folder, name)))
    if not graph:
        raise ModelUnusable(f"{folder} has no model.onnx or onnx/model.onnx")
    if not os.path.isfile(os.path.join(folder, TOKENIZER)):
        raise ModelUnusable(f"{folder} has no {TOKENIZER}")
    return os.path.join(folder, graph)


def identity(folder: str) -> str:
    """Changes when the model does, since the vectors of one model mean nothing to another."""
    statuses = map(os.stat, (graph_in(folder), os.path.join(folder, TOKENIZER)))
    return " ".join([folder, *(f"{status.st_size} {status.st_mtime_ns}" for status in statuses)])
