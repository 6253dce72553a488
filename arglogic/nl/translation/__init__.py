"""A language model translates English into formulas, and we check its work. The model never decides.

`translating` runs the phases in order, and is the place to start reading.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
