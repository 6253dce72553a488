"""The one guide to our syntax, for every model and agent that writes formulas."""

SYNTAX = """\
How to write a formula:
- Connectives, from the tightest: ~ (not), & (and), xor, | (or), -> (if, then), <-> (if and only if).
- A statement is one name: street_wet. A predicate has arguments: Likes(ann, bob). Things compare with = and !=.
- A quantifier has its scope in brackets: forall x (Man(x) -> Mortal(x)), exists x (Dog(x) & x != rex).
- Amounts take + - * / min(a, b) max(a, b) abs(a), and compare with = != < <= > >=. Write 1 < t & t < 5, not 1 < t < 5.
- Numbers have no commas: 1200, 2.5, 15%, 23 kg, 240 USD. A date is 2026-03-01, and due + 30 days is a date too.
- Arithmetic is exact, and there are no other functions. To round up, declare an integer n with n >= a & n < a + 1.
- A sort is truth, thing, integer, number, number with a unit (number kg, number USD), date, or one of a, b, c."""
