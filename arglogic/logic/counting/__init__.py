"""What a formula entails, listed and counted: prime implicates, consequences, and bounds on their number."""

from arglogic.logic.counting.consequence import Bounds, Consequences, consequences, count_consequences
from arglogic.logic.counting.implicates import prime_clauses, prime_cnf, prime_implicates

__all__ = [
    "Bounds",
    "Consequences",
    "consequences",
    "count_consequences",
    "prime_clauses",
    "prime_cnf",
    "prime_implicates",
]
