"""An argument's truth table, to be read by people."""

from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import atoms_of, evaluate
from arglogic.logic.syntax import Argument, as_argument

MAX_ATOMS = 8


class Row(NamedTuple):
    values: tuple[bool, ...]
    premises: tuple[bool, ...]
    conclusion: bool

    @property
    def is_counterexample(self) -> bool:
        return all(self.premises) and not self.conclusion


@dataclass(frozen=True)
class Table:
    """A truth table.

    Attributes:
        argument: What it is the table of.
        rows: From all true to all false. Each has the `values` of `argument.atoms`, those of the `premises` and of the
            `conclusion`, and `is_counterexample`.

    Example:
        >>> truth_table("p |- p").as_dict()["atoms"]
        ['p']
    """

    argument: Argument
    rows: tuple[Row, ...]

    def as_dict(self) -> dict[str, Any]:
        rows = [row._asdict() | {"counterexample": row.is_counterexample} for row in self.rows]
        return {"atoms": list(self.argument.atoms), "rows": rows}


def truth_table(argument: Argument | str) -> Table:
    """Give the truth table of a propositional argument.

    Args:
        argument: An argument, or a sequent.

    Raises:
        InputError: If it has a quantifier or a comparison.
        LimitError: If it has more than 8 atoms.

    Example:
        >>> [row.values for row in truth_table("p -> q, q |- p").rows if row.is_counterexample]
        [(False, True)]
    """
    argument = as_argument(argument)
    if argument.is_first_order:
        raise InputError("an argument with a quantifier or a comparison has no truth table")
    if len(atoms := atoms_of(argument.formulas)) > MAX_ATOMS:
        raise LimitError(f"a truth table is given for up to {MAX_ATOMS} atoms, and there are {len(atoms):,}")
    rows = []
    for values in product((True, False), repeat=len(atoms)):
        value = dict(zip(atoms, values, strict=True)).__getitem__
        *premises, conclusion = (bool(evaluate(f, value) & 1) for f in (*argument.premises, argument.conclusion))
        rows.append(Row(values, tuple(premises), conclusion))
    return Table(argument, tuple(rows))
