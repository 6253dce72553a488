"""Check arguments and compare them by their logic. `__init__.pyi` lists the whole public API."""

import lazy_loader

# Each name loads on first use, so that a program pays only for what it needs.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    globals()[name] = found = _load(name)
    return found
