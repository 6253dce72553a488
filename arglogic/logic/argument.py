"""An argument, with what is known of where it came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, is_dataclass
from typing import Any

from arglogic.errors import InputError
from arglogic.frames import from_frame
from arglogic.logic.formula import Formula, atoms_of, is_first_order
from arglogic.logic.notes import ASSUMPTIONS, CAVEATS, Kind, Note, with_texts
from arglogic.logic.steps import Comparison, Quantifier
from arglogic.logic.symbols import likely_slips
from arglogic.logic.syntax import Notation, Notes, Part, parse_parts
from arglogic.logic.terms import Term


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Argument:
    """Premises and a conclusion. Only these two count for equality.

    Args:
        premises: Formulas, or their texts.
        conclusion: A formula, or its text.
        notation: With `"textbook"`, the texts may run symbols together, as in `PvQ` and `AxFx`.

    The other parameters fill the attributes of their names. Likely slips in a first-order argument, such as a
    variable that is left free, are added to `caveats`.

    Raises:
        ParseError: If a text is not a formula.

    Example:
        >>> print(Argument(["(x)(Fx ⊃ Gx)", "Fa"], "Ga"))
        ∀x (F(x) -> G(x)), F(a) |- G(a)
    """

    premises: tuple[Formula, ...]
    conclusion: Formula
    id: str | None = field(compare=False)
    meanings: Mapping[str, str] = field(compare=False)
    """What each atom says, by the atom's name. A predicate's is given with variables: `Man(x)`, "x is a man"."""
    sources: tuple[str, ...] = field(compare=False)
    """For English input, the sentence behind each premise and, last, behind the conclusion."""
    caveats: tuple[str, ...] = field(compare=False)
    """Reasons to doubt that the formulas say what the text says."""
    assumptions: tuple[str, ...] = field(compare=False)
    """What the reader took for granted, such as two wordings being one statement."""
    labels: Mapping[str, object] = field(compare=False)
    """The other columns of the record."""
    notes: tuple[Note, ...] = field(compare=False)
    """The caveats and assumptions as values, each with a kind and a span, and any remarks beside them."""

    def __init__(
        self,
        premises: Iterable[Formula | str],
        conclusion: Formula | str,
        *,
        id: str | None = None,
        meanings: Mapping[str, str] | None = None,
        sources: Iterable[str] = (),
        caveats: Iterable[str] = (),
        assumptions: Iterable[str] = (),
        labels: Mapping[str, object] | None = None,
        notes: Iterable[Note] = (),
        notation: Notation = "standard",
    ) -> None:
        formulas, parsed = _parsed(premises, conclusion, notation)
        notes = [*notes, *(Note(Kind.SYMBOLS, text) for text in parsed.caveats)]
        notes += [Note(Kind.ASSUMED, text) for text in parsed.assumptions]
        sources, caveats, assumptions = _texts(sources), _texts(caveats), _texts(assumptions)
        if not sources and is_first_order(*formulas):
            notes += [Note(Kind.SYMBOLS, text) for text in likely_slips(formulas[:-1], formulas[-1])]
            notes += [Note(Kind.ASSUMED, text) for text in _about_numbers(formulas)]
        if notes or caveats or assumptions:
            notes = with_texts(notes, caveats, assumptions)
            caveats = [note.text for note in notes if note.kind in CAVEATS]
            assumptions = [note.text for note in notes if note.kind in ASSUMPTIONS]
        assign = object.__setattr__
        assign(self, "premises", tuple(formulas[:-1]))
        assign(self, "conclusion", formulas[-1])
        assign(self, "id", id)
        assign(self, "meanings", dict(meanings or {}))
        assign(self, "sources", tuple(sources))
        assign(self, "caveats", tuple(caveats))
        assign(self, "assumptions", tuple(assumptions))
        assign(self, "notes", tuple(notes))
        assign(self, "labels", dict(labels or {}))
        if self.sources and len(self.sources) != len(self.premises) + 1:
            raise InputError("sources must hold one sentence for each premise, then one for the conclusion")

    @property
    def atoms(self) -> tuple[str, ...]:
        """The names of the atoms, in order of first appearance."""
        return atoms_of((*self.premises, self.conclusion))

    @property
    def is_first_order(self) -> bool:
        """Whether it has a quantifier or a comparison."""
        return is_first_order(*self.premises, self.conclusion)

    def as_dict(self) -> dict[str, Any]:
        """Its formulas and notes as plain values, with its meanings and sources if it has any."""
        return {
            "premises": list(map(str, self.premises)),
            "conclusion": str(self.conclusion),
            "caveats": list(self.caveats),
            "assumptions": list(self.assumptions),
            "notes": [note.as_dict() for note in self.notes],
            **({"meanings": self.meanings} if self.meanings else {}),
            **({"sources": list(self.sources)} if self.sources else {}),
        }

    def __str__(self) -> str:
        return f"{', '.join(map(str, self.premises))} |- {self.conclusion}".lstrip()

    def __repr__(self) -> str:
        name = "" if self.id is None else f", id={self.id!r}"
        return f"Argument({list(map(str, self.premises))}, {str(self.conclusion)!r}{name})"


def with_labels(record: dict[str, Any], labels: Mapping[str, object]) -> dict[str, Any]:
    """A result's record, and then the other columns that its input had."""
    own = {name: value for name, value in labels.items() if not is_dataclass(value)}
    return record | {f"{name} (original)" if name in record else name: value for name, value in own.items()}


def _texts(value: Iterable[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def as_argument(value: object, notation: Notation = "standard") -> Argument:
    """An argument as it is, and a string as a sequent."""
    if isinstance(value, Argument):
        return value
    if isinstance(value, str):
        ((premises, conclusion, _),), notes = parse_parts([Part(value, "sequent")], notation)
        return Argument(premises, conclusion, caveats=notes.caveats, assumptions=notes.assumptions)
    raise InputError(
        f"expected an Argument or a sequent, not {type(value).__name__}",
        "English has to be encoded first: see read().",
    )


def as_arguments(values: Iterable[Argument | str] | Argument | str) -> list[Argument]:
    """One argument or sequent counts as a list of one. An error names the position of its item."""
    found, values = [], from_frame(values)
    for position, value in enumerate(
        [values] if isinstance(values, str) or not isinstance(values, Iterable) else values
    ):
        try:
            found.append(as_argument(value))
        except InputError as error:
            raise error.at(f"item {position}") from None
    return found


def needs_first_order_syntax(argument: Argument) -> bool:
    """Whether its text is past the grammar of version 1 of the stored formats."""
    return argument.is_first_order or any(name.startswith('"') and name.endswith(")") for name in argument.atoms)


def _about_numbers(formulas: list[Formula]) -> list[str]:
    """That numbers are things shows only where identity can limit how many things there are."""
    steps = [step for formula in formulas for step in formula.postfix]
    variables = {Term(step.variable) for step in steps if isinstance(step, Quantifier)}
    if not any(
        isinstance(step, Comparison) and not step.right.is_number and variables & {step.left, step.right}
        for step in steps
    ):
        return []
    from arglogic.logic.first_order import Numbers

    numbers = Numbers(formulas)
    return ["Numbers are among the things that the quantifiers range over."] * bool(
        numbers.numerals or numbers.things_are_compared
    )


def _parsed(
    premises: Iterable[Formula | str], conclusion: Formula | str, notation: Notation
) -> tuple[list[Formula], Notes]:
    """The premises, and the conclusion last."""
    if isinstance(premises, str) or not isinstance(premises, Iterable):
        raise InputError(f"premises must be a list of formulas, not {type(premises).__name__}")
    given = [*premises, conclusion]
    parts = [
        Part(text, "formula", f"premise {number}" if number < len(given) else "conclusion")
        for number, text in enumerate(given, 1)
        if not isinstance(text, Formula)
    ]
    formulas, notes = parse_parts(parts, notation)
    formulas.reverse()
    return [value if isinstance(value, Formula) else formulas.pop() for value in given], notes
