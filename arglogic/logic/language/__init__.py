"""Terms, atoms, formulas, signatures and notes, as immutable values. Each can write itself as text.

`formula` is the place to start. `inference` finds the sorts that are not declared, and `conversion` checks them.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
