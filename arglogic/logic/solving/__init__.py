"""Every question that a solver answers: verdicts, answers, cores and equivalence.

`deciding` picks the solver: a `truth_table` or the SAT `solver`, the search in `first_order`, or Z3 in `arithmetic`.
They share one interface, on which `cores` and `verification` build. `evaluation` checks each model before it is shown.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
