"""The one guide to our syntax, for every model and agent that writes formulas."""

SYNTAX = """\
How to write a formula:
- Connectives, from the tightest: ~ (not), & (and), xor, | (or), -> (if, then), <-> (if and only if).
- A statement is one name: street_wet. A predicate has arguments: Likes(ann, bob). Things compare with = and !=.
- A quantifier has its scope in brackets: forall x (Man(x) -> Mortal(x)), exists x (Dog(x) & x != rex).
- Amounts take + - * / min(a, b) max(a, b) abs(a), and compare with = != < <= > >=. Write 1 < t & t < 5, not 1 < t < 5.
- Numbers have no commas: 1200, 2.5, 15%, 23 kg, 240 USD. A date is 2026-03-01, and due + 30 days is a date too.
- A moment is 2026-03-01T14:30, and a time of day is 14:30. Write end - start <= 24 hours, or due + 3 business days.
- Arithmetic is exact. round(a), floor(a) and ceil(a) may have a step: round(a, 0.01). (if C then a else b) is a term.
- A sort is truth, thing, integer, number, number with a unit (number kg, number USD), date, moment, time, \
one of a, b, c, or one of low < mid < high for values that compare with < and >.
- The sort list of ann, bob, cy makes a symbol a list. Its members are one word each, are distinct, and need no \
declaration.
- A range R is a list, {ann, bob} or 1..5. Write t in R, forall x in R (P(x)), exists x in R (P(x)), \
count(x in R if P(x)) <= 2, and sum(f(x) for x in R), or min or max, each with an optional if. \
position(x) is x's place in its list, from 1."""
