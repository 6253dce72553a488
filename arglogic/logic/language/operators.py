"""The operators of terms that have no sign of their own. Each name starts with a character that no user's name has."""

CONDITIONAL = "#if"
"""Its first argument is a *test*: a formula in the shape of a term."""
CONNECTIVES = {"#not": "~", "#and": " & ", "#or": " | ", "#xor": " xor ", "#implies": " -> ", "#iff": " <-> "}
RELATIONS = ("#=", "#<", "#<=", "#>", "#>=", "#in")
TRUTHS = ("#true", "#false")
PREDICATE = "!"
"""In a test, this stands before the name of a predicate."""
ROUNDINGS = ("#round", "#floor", "#ceil")

# Only a formula as it was written has these. `ranges.expand` takes them out.
SET, SPAN = "#set", "#span"
BOUNDED = ("#forall", "#exists")
"""With a variable, a range and a test."""
AGGREGATES = ("#count", "#sum", "#min", "#max")
"""With a variable, a range, a test, and a term."""

# Only a typed formula has these.
ADD_MONTHS, ADD_BUSINESS_DAYS = "+months", "+business"
TIME_OF_DAY = "#clock"
"""Any number of minutes, as those since the last midnight."""

TESTS = frozenset((*CONNECTIVES, *RELATIONS, *TRUTHS, *BOUNDED))
OPERATORS = TESTS | {CONDITIONAL, *ROUNDINGS, SET, SPAN, *AGGREGATES, ADD_BUSINESS_DAYS, TIME_OF_DAY}
