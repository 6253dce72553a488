"""From text to formulas and arguments.

`grammar.lark` says what a text may be, `driver` runs it, and `builder` makes the formulas. `parser` reads the texts of
one argument together, as `signs` and `textbook` need all of them to decide what `>` and `Fx` mean.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
