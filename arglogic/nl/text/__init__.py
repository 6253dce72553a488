"""Passages as people paste them: their sentences, lists and labels, each with its place."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
