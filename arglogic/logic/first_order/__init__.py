"""First-order logic on the SAT solver.

Read `search` first. It tries `one_thing`, and then takes turns between `refutation` and `finite`. Both are kinds of
`grounding`, which adds the instances of `clauses` that `matching` finds violated. `congruence` knows identity,
and `numbers` turns comparisons into predicates beforehand. Afterwards `labelling` turns a model into a `structure`,
which is checked against the formulas. `normal_form` and `fingerprints` serve the similarity.
"""

from arglogic.logic.first_order.fingerprints import fingerprint, ground_form
from arglogic.logic.first_order.normal_form import skeleton
from arglogic.logic.first_order.numbers import Numbers
from arglogic.logic.first_order.search import Search
from arglogic.logic.first_order.structure import Structure

__all__ = ["Numbers", "Search", "Structure", "fingerprint", "ground_form", "skeleton"]
