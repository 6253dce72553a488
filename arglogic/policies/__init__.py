"""Rulebooks as formulas, and all that can be asked of them with no English.

Start with `rulebook`. `outcomes` compiles its priorities to classical logic for one case, on which `deciding`,
`reviewing` and `versions` build. `evaluation` settles what the given values settle, so that most cases need no solver.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
