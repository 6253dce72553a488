"""Formulas as flat, immutable values."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

from arglogic.errors import InputError
from arglogic.logic.language.atoms import MIRRORED, Atom, Comparison, has_numbers
from arglogic.logic.language.names import is_word, normalise, spell_predicate
from arglogic.logic.language.sorts import Sort
from arglogic.logic.language.steps import (
    AND,
    FALSE,
    IFF,
    IMPLIES,
    NOT,
    OR,
    TRUE,
    XOR,
    Connective,
    Quantifier,
    Step,
    are_propositional,
    arity,
    comparison,
    terms_of,
)
from arglogic.logic.language.terms import Term, TermLike, as_term
from arglogic.logic.language.writing import as_text

T = TypeVar("T")


@dataclass(frozen=True, slots=True, repr=False)
class Formula:
    """A formula of propositional or first-order logic.

    Read one with `parse`, or build one from `Formula.atom` and `Formula.compare` with `~`, `&`, `|`, `^` (xor),
    `implies`, `iff`, `Formula.forall` and `Formula.exists`. Take one apart with `operator`, `operands` and `walk`.

    Example:
        >>> man, mortal = Formula.atom("Man", "x"), Formula.atom("Mortal", "x")
        >>> rule = Formula.forall("x", man.implies(mortal))
        >>> print(rule)
        ∀x (Man(x) -> Mortal(x))
        >>> [part.operator for part in rule.walk()]
        ['forall', 'implies', 'atom', 'atom']
    """

    # Being flat, a formula of any depth is hashed, compared, copied and walked without recursion.
    postfix: tuple[Step, ...]

    def __post_init__(self) -> None:
        if type(self.postfix) is not tuple:
            raise InputError("make a formula with parse(), and not with Formula()")

    def __reduce__(self) -> tuple[type["Formula"], tuple[tuple[Step, ...]]]:
        return Formula, (self.postfix,)  # a dataclass's own way to other processes is several times slower

    @staticmethod
    def atom(name: str, *arguments: TermLike) -> "Formula":
        """A statement, or a predicate applied to terms.

        Args:
            name: Any text that is not blank.
            *arguments: Each a `Term`, a number, a date, or a string for a name or a variable.

        Raises:
            InputError: If the name is blank, or an argument is no term.

        Example:
            >>> print(Formula.atom("it rains") & Formula.atom("Age", "ann", 17))
            "it rains" & Age(ann, 17)
        """
        if not (isinstance(name, str) and (name := normalise(name))):
            raise InputError("an atom needs a name")
        if not arguments:
            return Formula((Atom.named(name),))
        return Formula((Atom(spell_predicate(name, len(arguments)), tuple(map(as_term, arguments))),))

    @staticmethod
    def compare(left: TermLike, relation: str, right: TermLike) -> "Formula":
        """An identity, or one term against another.

        Args:
            left: A `Term`, a number, a date, or a string for a name or a variable.
            relation: One of `=`, `!=`, `<`, `<=`, `>` and `>=`.
            right: Like `left`.

        Raises:
            InputError: If the relation is not known, or a side is no term.

        Example:
            >>> print(Formula.compare(Term("age", (Term("ann"),)), "<", 18))
            age(ann) < 18
        """
        if relation not in (*MIRRORED, "!="):
            raise InputError(f"the relation must be one of =, !=, <, <=, > and >=, not {relation!r}")
        return Formula(comparison(as_term(left), relation, as_term(right)))

    @staticmethod
    def forall(variable: str, body: "Formula") -> "Formula":
        """The formula that `body` holds of every value of the variable.

        Args:
            variable: Its name.
            body: A formula in which that name is a term.

        Raises:
            InputError: If the variable is not one word, or the body is no formula.

        Example:
            >>> print(Formula.forall("x", Formula.atom("Man", "x")))
            ∀x Man(x)
        """
        return _quantified(Quantifier(True, variable), body)

    @staticmethod
    def exists(variable: str, body: "Formula") -> "Formula":
        """The formula that `body` holds of some value of the variable.

        Args:
            variable: Its name.
            body: A formula in which that name is a term.

        Raises:
            InputError: If the variable is not one word, or the body is no formula.

        Example:
            >>> print(Formula.exists("x", Formula.atom("Man", "x")))
            ∃x Man(x)
        """
        return _quantified(Quantifier(False, variable), body)

    def implies(self, consequent: "Formula") -> "Formula":
        """The conditional `self -> consequent`.

        Args:
            consequent: What follows the arrow.

        Raises:
            InputError: If that is no formula.

        Example:
            >>> print(parse("p").implies(parse("q")))
            p -> q
        """
        return connect(IMPLIES, (self, _checked(consequent)))

    def iff(self, other: "Formula") -> "Formula":
        """The biconditional `self <-> other`.

        Args:
            other: The right side.

        Raises:
            InputError: If that is no formula.

        Example:
            >>> print(parse("p").iff(parse("q")))
            p <-> q
        """
        return connect(IFF, (self, _checked(other)))

    def __invert__(self) -> "Formula":
        return Formula((*self.postfix, NOT))

    def __and__(self, other: "Formula") -> "Formula":
        return connect(AND, (self, other)) if isinstance(other, Formula) else NotImplemented

    def __or__(self, other: "Formula") -> "Formula":
        return connect(OR, (self, other)) if isinstance(other, Formula) else NotImplemented

    def __xor__(self, other: "Formula") -> "Formula":
        return connect(XOR, (self, other)) if isinstance(other, Formula) else NotImplemented

    @property
    def operator(self) -> str:
        """The main operator.

        It is `atom`, `true`, `false`, `not`, `and`, `or`, `xor`, `implies`, `iff`, `forall` or `exists`,
        or a comparison's `=`, `<`, `<=`, `>` or `>=`.
        """
        match self.postfix[-1]:
            case Connective() as connective:
                return connective.name.lower()
            case Quantifier(universal):
                return "forall" if universal else "exists"
            case Comparison(_, relation):
                return relation
        return "atom"

    @property
    def operands(self) -> tuple["Formula", ...]:
        """The formulas under the main operator: none, one or two."""
        count = arity(self.postfix[-1])
        if count < 2:
            return (Formula(self.postfix[:-1]),) if count else ()
        middle = start_of(self.postfix, len(self.postfix) - 1)
        return Formula(self.postfix[:middle]), Formula(self.postfix[middle:-1])

    @property
    def variable(self) -> str | None:
        """What the main operator binds, if it is a quantifier."""
        return top.variable if isinstance(top := self.postfix[-1], Quantifier) else None

    @property
    def predicate(self) -> str | None:
        """If this is an atom, its name without the arguments."""
        return top.text if isinstance(top := self.postfix[-1], Atom) else None

    @property
    def terms(self) -> tuple[Term, ...]:
        """An atom's arguments, or the two sides of a comparison."""
        return terms_of(self.postfix[-1])

    @property
    def atoms(self) -> tuple[str, ...]:
        """The names of the atoms, such as `p` and `Man(x)`, in order of first appearance."""
        return tuple([atom.name for atom in atoms_of((self,))])

    def walk(self) -> Iterator["Formula"]:
        """This formula and every formula within it, each before its operands, and from left to right.

        Example:
            >>> [str(part) for part in parse("p & ~q").walk()]
            ['p & ~q', 'p', '~q', 'q']
        """
        stack = [self]
        while stack:
            yield (formula := stack.pop())
            stack += reversed(formula.operands)

    def __str__(self) -> str:
        return as_text(self.postfix)

    def __repr__(self) -> str:
        return f"parse({str(self)!r})"


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Expanded(Formula):
    """A formula that was written with ranges. It is equal to its expansion, and prints as it was written."""

    written: Formula
    sorts: Mapping[Any, Sort]
    """By symbol, the declarations that it takes to read that again."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.postfix == other.postfix

    def __hash__(self) -> int:
        return hash((self.postfix,))

    def __reduce__(self) -> Any:
        return Expanded, (self.postfix, self.written, self.sorts)

    def __str__(self) -> str:
        return str(self.written)


def as_written(formula: Formula) -> Formula:
    """Only for showing: it may have ranges, which nothing else can work with."""
    return formula.written if isinstance(formula, Expanded) else formula


def conjoined(formulas: Sequence[Formula]) -> Formula:
    """Their conjunction, which still prints any ranges as they were written."""
    whole = connect(AND, formulas)
    if not (expanded := [formula for formula in formulas if isinstance(formula, Expanded)]):
        return whole
    sorts = {symbol: sort for formula in expanded for symbol, sort in formula.sorts.items()}
    return Expanded(whole.postfix, connect(AND, map(as_written, formulas)), sorts)


TOP = Formula((TRUE,))
BOTTOM = Formula((FALSE,))

atom, implies = Formula.atom, Formula.implies


def _checked(operand: Formula) -> Formula:
    if not isinstance(operand, Formula):
        raise InputError(f"expected a Formula, not {type(operand).__name__}", "parse() reads one from text.")
    return operand


def _quantified(quantifier: Quantifier, body: Formula) -> Formula:
    if not (isinstance(name := quantifier.variable, str) and is_word(name) and name == normalise(name)):
        raise InputError(f"a variable must be one word, not {name!r}")
    return Formula((*_checked(body).postfix, quantifier))


def steps_of(formulas: Iterable[Formula]) -> dict[Step, None]:
    """Each step once, in order of first appearance."""
    return dict.fromkeys(chain.from_iterable([formula.postfix for formula in formulas]))


def is_first_order(*formulas: Formula) -> bool:
    """Whether there is a quantifier, a comparison or arithmetic."""
    return not are_propositional(steps_of(formulas))


def inner_terms(formula: Formula) -> list[Term]:
    """Its terms, and the terms within those."""
    return [inner for step in formula.postfix for term in terms_of(step) for inner in term.walk()]


def has_quantifier(*formulas: Formula) -> bool:
    return any(isinstance(step, Quantifier) for formula in formulas for step in formula.postfix)


def has_arithmetic(*formulas: Formula) -> bool:
    """Whether numbers are compared or calculated with, or a symbol has a declared sort."""
    return any(isinstance(step, Atom | Comparison) and has_numbers(step) for step in steps_of(formulas))


def atoms_of(formulas: Iterable[Formula]) -> tuple[Atom, ...]:
    return tuple([step for step in steps_of(formulas) if isinstance(step, Atom)])


def with_operands(formula: Formula, *operands: Formula) -> Formula:
    """The formula's main operator over other operands."""
    return Formula((*(step for operand in operands for step in operand.postfix), formula.postfix[-1]))


def connect(connective: Connective, operands: Iterable[Formula]) -> Formula:
    """Join operands from the left. An empty conjunction is true and an empty disjunction false."""
    postfix: list[Step] = []
    for position, operand in enumerate(operands):
        postfix += operand.postfix
        if position:
            postfix.append(connective)
    if not postfix:
        return TOP if connective is AND else BOTTOM
    return Formula(tuple(postfix))


def negate(formula: Formula) -> Formula:
    """The negation, without stacking one `~` on another."""
    return Formula(formula.postfix[:-1]) if formula.postfix[-1] is NOT else ~formula


def denied(compared: Formula) -> Formula:
    """The comparison that says the opposite."""
    relation = {"=": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}[compared.operator]
    return Formula(comparison(compared.terms[0], relation, compared.terms[1]))


def without_double_negation(formula: Formula) -> Formula:
    postfix: list[Step] = []
    for step in formula.postfix:
        if step is NOT and postfix[-1] is NOT:
            postfix.pop()
        else:
            postfix.append(step)
    return Formula(tuple(postfix))


def substitute(formula: Formula, replacements: Mapping[Atom, Formula]) -> Formula:
    postfix: list[Step] = []
    for step in formula.postfix:
        postfix += replacements[step].postfix if isinstance(step, Atom) and step in replacements else (step,)
    return Formula(tuple(postfix))


def substitute_by_name(formula: Formula, replacements: Mapping[str, Formula]) -> Formula:
    return substitute(formula, {one: replacements[one.name] for one in atoms_of([formula]) if one.name in replacements})


def propositional(formula: Formula) -> tuple[Atom | Connective, ...]:
    """The steps of a formula that the caller knows to have no quantifier or comparison."""
    return formula.postfix  # type: ignore[return-value]


def fold(formula: Formula, leaf: Callable[[Atom], T], node: Callable[[Connective, list[T]], T]) -> T:
    """Compute a value from the atoms of a propositional formula upwards."""
    stack: list[T] = []
    for step in propositional(formula):
        if isinstance(step, Atom):
            stack.append(leaf(step))
        else:
            start = len(stack) - arity(step)
            stack[start:] = [node(step, stack[start:])]
    return stack[0]


def split(formula: Formula, connective: Connective) -> list[Formula]:
    """The operands of a run of one connective at the top: the conjuncts, for instance."""
    postfix = formula.postfix
    parts, end = [], len(postfix)
    while end:
        if postfix[end - 1] is connective:
            end -= 1
        else:
            start = start_of(postfix, end)
            parts.append(Formula(postfix[start:end]))
            end = start
    return parts[::-1]


def start_of(postfix: Sequence[Step], end: int) -> int:
    """Where the subformula that ends just before `end` starts."""
    missing = 1
    while missing:
        end -= 1
        missing += arity(postfix[end]) - 1
    return end


def evaluate(formula: Formula, value: Callable[[Atom], int]) -> int:
    """Evaluate a propositional formula under many assignments at once: one for each bit of the atoms' values."""
    top = 0  # the top of the stack is kept apart, as this loop is the hot spot of verification
    below: list[int] = []
    for step in propositional(formula):
        if step is NOT:
            top = ~top
        elif step is AND:
            top &= below.pop()
        elif step is OR:
            top |= below.pop()
        elif step is IMPLIES:
            top |= ~below.pop()
        elif isinstance(step, Atom):
            below.append(top)
            top = value(step)
        elif step > FALSE:
            top ^= below.pop() if step is XOR else ~below.pop()
        else:
            below.append(top)
            top = -1 if step is TRUE else 0
    return top
