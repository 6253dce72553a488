"""What makes one reading of a sentence less likely than another. A reading costs the sum of its rules' costs."""

TIE_BREAK = 0.1
"""Both readings are usual, so the one with fewer phrases is taken."""
LESS_USUAL = 0.25
UNUSUAL = 0.6
"""From here on, the cheaper reading is taken without a caveat."""
RARE = 1.0
VERY_RARE = 1.5
STRAINED = 2.0
"""A reading that needs a rule at this cost gets a caveat."""
UNGRAMMATICAL = 3.0
LAST_RESORT = 4.0
"""For a rule that takes any words. It is tried only when a sentence has no other reading."""

MORE_USUAL = -LESS_USUAL
SET_PHRASE = -UNUSUAL
"""Its words usually go together, and then do not have their own meanings."""
FIXED_PHRASE = -VERY_RARE
"""Its words nearly always do."""


def when(condition: object, cost: float) -> float:
    return cost if condition else 0.0
