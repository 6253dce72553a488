"""Check arguments and compare them by their logic. `__init__.pyi` lists the whole public API."""

import threading

import lazy_loader

# Each name loads on first use, so that a program pays only for what it needs.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
_loading = threading.RLock()  # two threads that start to import scikit-learn from different modules can deadlock


def __getattr__(name: str) -> object:
    # Python also asks here for a submodule, in the middle of an import that the lock's holder may be waiting for.
    if name not in __all__:
        raise AttributeError(f"module 'arglogic' has no attribute '{name}'")
    with _loading:
        globals()[name] = value = _load(name)
    return value
