"""Arithmetic, by Z3. Importing this loads Z3.

Read `z3_solver` first. It asks its questions through `session`, which counts the work, and `month_facts` adds what they
need to know about months. For a model, `preferences` steers to simple values, and `z3_models` reads Z3's answer.
"""

from arglogic.logic.solving.arithmetic.divisors import refuse_division_by_zero
from arglogic.logic.solving.arithmetic.session import Bound
from arglogic.logic.solving.arithmetic.z3_solver import Z3Solver

__all__ = ["Bound", "Z3Solver", "refuse_division_by_zero"]
