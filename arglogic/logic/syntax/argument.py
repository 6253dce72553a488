"""An argument, with what is known of where it came from. It is here and not in `language`, since it takes texts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from typing import Any

from arglogic.errors import InputError
from arglogic.frames import from_frame
from arglogic.logic import language
from arglogic.logic.language import (
    ASKED,
    ASSUMPTIONS,
    CAVEATS,
    NO_HOLIDAYS,
    Atom,
    Comparison,
    Connective,
    Expanded,
    Formula,
    Kind,
    Legend,
    Note,
    Signature,
    Sort,
    Symbol,
    Term,
    are_propositional,
    as_written,
    atoms_of,
    declarations_of,
    expand,
    has_arithmetic,
    has_business_days,
    is_first_order,
    once_each,
    with_one_spelling,
    with_sorts,
)
from arglogic.logic.syntax.parser import parse_sorts, parse_texts
from arglogic.logic.syntax.slips import likely_slips
from arglogic.logic.syntax.texts import Notation, Text


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Argument:
    """Premises and a conclusion. Only these two count for equality, with the sorts that are declared for them.

    Args:
        premises: Formulas, or their texts. A text may be or start with a declaration: `"bags: integer; bags > 2"`.
        conclusion: A formula, or its text.
        sorts: Declarations, such as `{"price": "number USD", "weight(x)": "number kg"}`.
        caveats: Texts, each of which becomes a note.
        assumptions: Likewise.
        notation: With `"textbook"`, the texts may run symbols together, as in `PvQ` and `AxFx`.

    The other parameters fill the attributes of their names. Likely slips in a first-order argument, such as a
    variable that is left free, are added to the notes as caveats.

    Raises:
        ParseError: If a text is not a formula.
        InputError: If sorts or units clash.

    Example:
        >>> print(Argument(["(x)(Fx ⊃ Gx)", "Fa"], "Ga"))
        ∀x (F(x) -> G(x)), F(a) |- G(a)
        >>> print(Argument(["bags > 2"], "bags >= 3", sorts={"bags": "integer"}))
        bags: integer; bags > 2 |- bags >= 3
    """

    premises: tuple[Formula, ...]
    conclusion: Formula
    id: str | None = field(compare=False)
    meanings: Mapping[str, str] = field(compare=False)
    """What each atom says, by the atom's name. A predicate's is given with variables: `Man(x)`, "x is a man"."""
    sources: tuple[str, ...] = field(compare=False)
    """For English input, the sentence behind each premise and, last, behind the conclusion."""
    labels: Mapping[str, object] = field(compare=False)
    """The other columns of the record."""
    notes: tuple[Note, ...] = field(compare=False)
    """Caveats, assumptions and remarks, each with a kind and a span."""
    alternatives: tuple[tuple[str, Formula], ...] = field(compare=False)
    """Formulas that a model offered and the argument does not use, each after what it is, such as another reading."""

    def __init__(
        self,
        premises: Iterable[Formula | str],
        conclusion: Formula | str,
        *,
        id: str | None = None,
        meanings: Mapping[str, str] | None = None,
        sorts: Mapping[str, str] | None = None,
        sources: Iterable[str] = (),
        caveats: Iterable[str] = (),
        assumptions: Iterable[str] = (),
        labels: Mapping[str, object] | None = None,
        notes: Iterable[Note] = (),
        alternatives: Iterable[tuple[str, Formula]] = (),
        notation: Notation = "standard",
    ) -> None:
        formulas, parsing_notes = _parsed(premises, conclusion, parse_sorts(sorts) if sorts else {}, notation)
        sources, notes = _texts(sources), [*notes, *parsing_notes]
        if caveats or assumptions:
            notes[:0] = [Note(Kind.DOUBT, text) for text in _texts(caveats)]
            notes += [Note(Kind.ASSUMED, text) for text in _texts(assumptions)]
        steps = [step for formula in formulas for step in formula.postfix if type(step) is not Connective]
        steps = [step for step in steps if type(step) is not Atom or step.arguments]  # a plain letter needs no check
        if any(type(step) is Atom for step in steps):
            formulas = with_one_spelling(formulas)
        if not are_propositional(steps):
            formulas, assumed = _checked(formulas)
            notes += assumed
            if not sources:
                notes += likely_slips(formulas[:-1], formulas[-1])
        assign = object.__setattr__
        assign(self, "premises", tuple(formulas[:-1]))
        assign(self, "conclusion", formulas[-1])
        assign(self, "id", id)
        assign(self, "meanings", dict(meanings or {}))
        assign(self, "sources", sources)
        assign(self, "notes", once_each(notes) if notes else ())
        assign(self, "alternatives", tuple(alternatives))
        assign(self, "labels", dict(labels or {}))
        if self.sources and len(self.sources) != len(self.premises) + 1:
            raise InputError("sources must hold one sentence for each premise, then one for the conclusion")

    @property
    def formulas(self) -> tuple[Formula, ...]:
        """The premises, and then the conclusion."""
        return *self.premises, self.conclusion

    @property
    def caveats(self) -> tuple[str, ...]:
        """The texts of the notes that give a reason to doubt that the formulas say what the text says."""
        return tuple([note.text for note in self.notes if note.kind in CAVEATS])

    @property
    def assumptions(self) -> tuple[str, ...]:
        """The texts of the notes on what the reader took for granted, such as two wordings being one statement."""
        return tuple([note.text for note in self.notes if note.kind in ASSUMPTIONS])

    @property
    def sorts(self) -> dict[str, str]:
        """The declarations of the symbols that it uses, as the parameter of this name takes them."""
        return {_with_variables(symbol): str(sort) for symbol, sort in declarations_of(self.formulas).items()}

    @property
    def signature(self) -> Signature:
        """Each symbol's sorts, whether declared or inferred, and its meaning."""
        found, legend = language.typed(self.formulas).signature, Legend(self.meanings)
        entries = {
            s: entry._replace(meaning=self.meanings.get(legend.key(s), "")) for s, entry in found.entries.items()
        }
        return Signature(entries, found.guessed)

    @property
    def asked(self) -> Term | None:
        """The term whose value it asks for, if its conclusion is a question such as `fee = ?`."""
        top = as_written(self.conclusion).postfix[-1]
        return top.left if isinstance(top, Comparison) and top.right == ASKED else None

    @property
    def atoms(self) -> tuple[str, ...]:
        """The names of the atoms, in order of first appearance."""
        return tuple([atom.name for atom in atoms_of(self.formulas)])

    @property
    def is_first_order(self) -> bool:
        """Whether it has a quantifier, a comparison or arithmetic."""
        return is_first_order(*self.premises, self.conclusion)

    def as_dict(self) -> dict[str, Any]:
        """Its formulas and notes as plain values, with any sorts, meanings, sources and alternatives.

        Example:
            >>> Argument(["p & q"], "p").as_dict()["premises"]
            ['p & q']
        """
        alternatives = [{"about": about, "formula": str(formula)} for about, formula in self.alternatives]
        return {
            "premises": list(map(str, self.premises)),
            "conclusion": str(self.conclusion),
            "caveats": list(self.caveats),
            "assumptions": list(self.assumptions),
            "notes": [note.as_dict() for note in self.notes],
            **({"sorts": sorts} if (sorts := self.sorts) else {}),
            **({"meanings": self.meanings} if self.meanings else {}),
            **({"sources": list(self.sources)} if self.sources else {}),
            **({"alternatives": alternatives} if alternatives else {}),
        }

    def __str__(self) -> str:
        declared = "".join(f"{name}: {sort}; " for name, sort in self.sorts.items())
        return declared + f"{', '.join(map(str, self.premises))} |- {self.conclusion}".lstrip()

    def __repr__(self) -> str:
        name = "" if self.id is None else f", id={self.id!r}"
        sorts = f", sorts={self.sorts!r}" if self.sorts else ""
        return f"Argument({list(map(str, self.premises))}, {str(self.conclusion)!r}{name}{sorts})"


def with_id(argument: Argument, name: str) -> Argument:
    """As `dataclasses.replace` would give it, without checking the formulas again."""
    named = object.__new__(Argument)
    for attribute in Argument.__slots__:
        object.__setattr__(named, attribute, name if attribute == "id" else getattr(argument, attribute))
    return named


def with_labels(record: dict[str, Any], labels: Mapping[str, object]) -> dict[str, Any]:
    """A result's record, and then the other columns that its input had."""
    own = {name: value for name, value in labels.items() if not is_dataclass(value)}
    return record | {f"{name} (original)" if name in record else name: value for name, value in own.items()}


def _texts(value: Iterable[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def as_argument(value: object, notation: Notation = "standard", declarations: Mapping[Symbol, Sort] = {}) -> Argument:
    """An argument as it is, and a string as a sequent."""
    if isinstance(value, Argument):
        return value
    if isinstance(value, str):
        parsed = parse_texts([Text(value, "sequent")], notation, declarations=declarations)
        *premises, conclusion = parsed.by_text[0]
        return Argument(premises, conclusion, notes=parsed.notes)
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


def stored_argument(
    premises: Sequence[str], conclusion: str, sorts: Mapping[str, str] | None, may_round: bool = True, **rest: Any
) -> Argument:
    """From the texts that a file of ours keeps. A file from before arithmetic has None for `sorts`."""
    if sorts is not None and may_round:
        return Argument(premises, conclusion, sorts=sorts, **rest)
    texts = [*map(Text, premises), Text(conclusion, "statement" if sorts is None else "conclusion")]
    *formulas, last = parse_texts(
        texts, declarations=parse_sorts(sorts or {}), is_old=sorts is None, may_round=False
    ).formulas
    return Argument(formulas, last, **rest)


def _with_variables(symbol: Symbol) -> str:
    variables = "xyz"[: symbol.arity] if symbol.arity <= 3 else [f"x{place}" for place in range(1, symbol.arity + 1)]
    return str(Term(symbol.name, tuple(map(Term, variables))))


def _parsed(
    premises: Iterable[Formula | str], conclusion: Formula | str, sorts: Mapping[Symbol, Sort], notation: Notation
) -> tuple[Sequence[Formula], Sequence[Note]]:
    """The premises, and the conclusion last."""
    if isinstance(premises, str) or not hasattr(premises, "__iter__"):
        raise InputError(f"premises must be a list of formulas, not {type(premises).__name__}")
    given = [*premises, conclusion]
    formulas = [value for value in given if isinstance(value, Formula)]
    if len(formulas) == len(given) and not sorts and notation == "standard":
        return formulas, ()
    texts = [
        Text(text, "declared_premise", f"premise {number}")
        if number < len(given)
        else Text(text, "conclusion", "conclusion")
        for number, text in enumerate(given, 1)
        if not isinstance(text, Formula)
    ]
    parsed = parse_texts(texts, notation, formulas, sorts)
    read = iter(parsed.by_text)
    formulas = [formula for value in given for formula in ([value] if isinstance(value, Formula) else next(read))]
    if any(sort.kind == "order" for sort in parsed.declarations.values()):
        formulas = [f if isinstance(f, Expanded) else expand(f, parsed.declarations) for f in formulas]
    return [with_sorts(f, parsed.declarations) for f in formulas] if parsed.declarations else formulas, parsed.notes


def _checked(formulas: Sequence[Formula]) -> tuple[Sequence[Formula], list[Note]]:
    """With each declared sort on every use of its symbol, and what is assumed. Raises `InputError` for a clash."""
    if not has_arithmetic(*formulas):
        return formulas, []
    if declarations := declarations_of(formulas):
        formulas = [with_sorts(formula, declarations) for formula in formulas]
    for position, formula in enumerate(formulas):
        steps = formula.postfix if position < len(formulas) - 1 or formula.operands else ()
        if any(isinstance(step, Comparison) and step.right == ASKED for step in steps):
            raise InputError("a question mark is out of place", "Only the conclusion, as a whole, can ask: fee = ?")
    try:
        converted = language.typed(formulas).formulas
    except language.SortError as error:
        place = f"premise {error.position + 1}" if error.position < len(formulas) - 1 else "conclusion"
        raise InputError(error.cause, error.detail, place) from None
    return formulas, [NO_HOLIDAYS] if has_business_days(converted) else []
