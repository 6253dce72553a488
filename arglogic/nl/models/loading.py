"""Load local models, and turn what can go wrong with that into one line."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import TypeVar

from arglogic.errors import BackendError
from arglogic.nl.models.defaults import REVISIONS

logger = logging.getLogger("arglogic")

T = TypeVar("T")

model_in_use = Lock()
"""Held to load or run a local model. Loading changes torch's settings, and a model is set up anew for each batch."""


@contextmanager
def loading(model: str) -> Iterator[None]:
    """Around the imports and the loading of a model, by its name on Hugging Face or its folder."""
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    # oneDNN keeps a kernel for each shape of batch that it has met, which grows to gigabytes.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "64")
    try:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        yield
    except ImportError as error:
        raise BackendError(f"this needs {error.name}: install the extra with pip install '.[nli]'") from None
    except (OSError, RuntimeError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0][:200]
        raise BackendError(f"cannot load the model '{model}': check its name, or give its folder ({reason})") from None


def pinned(model: str, load: Callable[[str | None], T]) -> T:
    """Load a default model at its revision. A mirror of the hub may hold only the latest."""
    if revision := REVISIONS.get(model):
        try:
            return load(revision)
        except (OSError, ValueError):
            latest = load(None)
            logger.warning("revision %.7s of '%s' is not available, so the latest is used", revision, model)
            return latest
    return load(None)


def check_weights(model: str, missing: Iterable[str]) -> None:
    """transformers fills missing weights with random ones."""
    if names := sorted(missing):
        raise BackendError(f"the model '{model}' lacks {len(names):,} of its weights, such as {names[0]}")


def locate(model: str) -> str:
    """A name as it is, and a folder by its full path."""
    return str(Path(model).resolve()) if os.path.isdir(model) else model  # noqa: PTH112 (Path.is_dir can raise)


def identity(model: str) -> object:
    """What a cache knows a model by. A folder's weights may be retrained, so their dates count."""
    folder = Path(locate(model))
    if not folder.is_absolute():
        return model
    return str(folder), sorted(file.stat().st_mtime_ns for file in folder.glob("*.safetensors"))
