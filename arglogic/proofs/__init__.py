"""Fitch proofs in the system of *forall x: Calgary*.

`checker` and `rules` are all that has to be trusted. `search` finds a derivation, `layout` numbers its lines, and the
checker reads the result back from its text.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
