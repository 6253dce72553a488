"""Say more about a verdict: its form or fallacy, its missing premises, its truth table, and how two formulas differ."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
