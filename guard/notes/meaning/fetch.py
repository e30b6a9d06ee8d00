"""Downloading a model from Hugging Face. Only `guard notes model` comes here; no hook does."""

from __future__ import annotations

import os
import shutil

from guard.core.errors import GuardError
from guard.host import files
from guard.notes.meaning.encoder import Encoder
from guard.notes.meaning.files import OPTIONAL, TOKENIZER, choose_graph
from guard.notes.meaning.scale import measure


def fetch(name: str, folder: str) -> None:
    """`folder` is replaced only once the model is whole, and has been seen to work."""
    draft = f"{folder}.partial"
    files.make_private_dir(os.path.dirname(folder))
    with files.Lock(os.path.join(os.path.dirname(folder), "fetch.lock"), 0):
        try:
            _download(name, draft)
            measure(Encoder(draft))
            shutil.rmtree(folder, ignore_errors=True)
            os.rename(draft, folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _download(name: str, folder: str) -> None:
    import huggingface_hub as hub

    try:
        found = hub.model_info(name)
        there = {file.rfilename for file in found.siblings or ()}
        graph = choose_graph(there.__contains__)
        wanted = {graph, f"{graph}_data", TOKENIZER, *OPTIONAL} & there
        for file in sorted(wanted) if graph and TOKENIZER in there else ():
            hub.hf_hub_download(name, file, revision=found.sha, local_dir=folder)
    except Exception as error:  # the hub's own classes, its HTTP client's and the system's
        cause = " ".join(str(error).split())[:300] or type(error).__name__
        raise GuardError(f"{name} cannot be fetched from Hugging Face: {cause}") from None
    if not graph or TOKENIZER not in there:
        raise GuardError(
            f"{name} has no {TOKENIZER if graph else 'ONNX file'} on Hugging Face. Choose an ONNX"
            " export of it, or export it yourself and give that folder."
        )
