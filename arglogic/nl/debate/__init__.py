"""Loose debate text: its clauses, its sides, and how much two texts overlap."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
