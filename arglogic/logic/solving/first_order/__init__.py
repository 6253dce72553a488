"""First-order logic with no arithmetic, on the SAT solver.

Read `search` first. It tries `one_thing`, and then takes turns between `refutation` and `finite`, and later Z3. The two
are kinds of `grounding`, which adds the instances of `clause_form` that `matching` finds violated. `congruence` knows
identity. Afterwards `labelling` puts a model in the user's own symbols.
"""

from arglogic.logic.solving.first_order.search import Search

__all__ = ["Search"]
