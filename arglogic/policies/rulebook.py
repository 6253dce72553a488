"""A policy as variables and rules, each rule beside the words that it came from."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any, Literal, NamedTuple, TypeAlias

from arglogic.errors import InputError
from arglogic.logic.language import (
    ASKED,
    LIST,
    MOMENT,
    NOT,
    TRUTH,
    Atom,
    Comparison,
    Formula,
    Sort,
    SortError,
    Symbol,
    Term,
    has_business_days,
    has_quantifier,
    inner_terms,
    moves_a_moment,
    symbols_of,
    typed,
    with_sorts,
)
from arglogic.logic.syntax import Each

MAX_RULES = 20_000

BETWEEN_SENTENCES = " […] "

Question: TypeAlias = Formula | str | Term
"""A string is a variable whose value is asked for. A term is a sum, which has the sort of its first variable."""


class Variable(NamedTuple):
    name: str
    sort: Sort
    meaning: str


class Quote(NamedTuple):
    """Words of the document, with a place such as "line 12"."""

    text: str = ""
    place: str = ""

    @property
    def sentences(self) -> list[str]:
        return self.text.split(BETWEEN_SENTENCES)

    @property
    def position(self) -> list[int]:
        """The numbers of its place, by which quotes go in the document's order."""
        return [int(digits) for digits in re.findall("[0-9]{1,9}", self.place)]


class Row(NamedTuple):
    """Of a table, as it was written."""

    table: str
    columns: tuple[str, ...]
    cells: tuple[str, ...]


class Doubt(NamedTuple):
    """About a rule."""

    text: str
    where_it_applies: bool | None = None
    """True if it may give too much, False if it may give too little, and None if either."""


class Rule(NamedTuple):
    """If the condition holds, so does the result, unless the condition of a rule that overrides it holds too."""

    id: str
    condition: Formula
    result: Formula
    """An outcome, its denial, or an equation that gives it a value."""
    quote: Quote = Quote()
    overrides: tuple[str, ...] = ()
    is_open: bool = False
    """Its condition has only examples, as after "such as"."""
    doubts: tuple[Doubt, ...] = ()
    """Each is a caveat on the answers that rest on it."""
    mark: Literal["", "vetted", "changed"] = ""
    """A person's word that it says what its quote does, or that it differs on purpose."""
    faults: tuple[str, ...] = ()
    """How it fails a check against its quote. They are caveats too, but are found anew and never stored."""
    each: Each | None = None
    has_ranges: bool = False
    """If so, its formulas are as they were written, and only its unrolling can be worked with."""
    row: Row | None = None
    origin: str = ""
    """If it is one member's instance of a rule, that rule's id."""

    @property
    def label(self) -> str:
        """The id that people know it by."""
        return self.origin or self.id

    @property
    def caveats(self) -> tuple[str, ...]:
        """A person's mark answers them all."""
        return self.caveats_among(True, False, None)

    def shares_table_with(self, other: "Rule") -> bool:
        return bool(self.row and other.row and self.row.table == other.row.table)

    def caveats_among(self, *scopes: bool | None) -> tuple[str, ...]:
        """Its faults, and the doubts whose `where_it_applies` is one of these."""
        if self.mark or not (self.doubts or self.faults):
            return ()
        doubts = [doubt.text for doubt in self.doubts if doubt.where_it_applies in scopes]
        return tuple(dict.fromkeys((*doubts, *self.faults)))

    @property
    def is_as_quoted(self) -> bool:
        """Whether its quote can be given as its reason."""
        return bool(self.quote.text) and not self.faults and self.mark != "changed"

    @property
    def prefix(self) -> str:
        """What stands before its conditions."""
        return f"each {self.each.variable} in {self.each.list}: " if self.each else ""

    @property
    def outcome(self) -> str:
        first = self.result.postfix[0]
        if isinstance(first, Comparison):
            return first.left.name
        return first.predicate if isinstance(first, Atom) else ""

    @property
    def denies(self) -> bool:
        return self.result.postfix[-1] is NOT

    def as_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "formula": self.prefix + _as_sequent(self.condition, self.result),
            "source": self.quote.text,
            "place": self.quote.place,
            "overrides": list(self.overrides),
            "mark": self.mark,
            "is_as_quoted": self.is_as_quoted,
        }


@lru_cache(maxsize=MAX_RULES)
def _as_sequent(condition: Formula, result: Formula) -> str:
    """A few rules decide most of a file's cases."""
    return f"{condition} |- {result}"


class Unread(NamedTuple):
    """A sentence that may state a rule, with the outcomes on which it may bear."""

    quote: Quote
    outcomes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rulebook:
    """Raises `InputError`, with the rule's id as its place, if the rules do not fit the variables or each other.

    One with lists or ranges is checked when it is unrolled, and only a plain one decides cases.
    """

    variables: Mapping[str, Variable]
    rules: tuple[Rule, ...]
    unread: tuple[Unread, ...] = ()
    set_aside: tuple[Quote, ...] = ()
    title: str = ""
    digests: tuple[str, ...] = ()
    """Of the sentences from which a model wrote it, by which a later version of the document is told from them."""
    comments: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    """A person's, by the name of their variable, the id of their rule or table, or the words of their sentence."""
    list_of: Mapping[str, str] = field(default_factory=dict)
    """For a variable that each member of a list has, that list."""
    placeholders: Mapping[str, str] = field(default_factory=dict)
    """The variables of an unrolling that no case can give. One for what is not known of a list has that list."""
    source: "Rulebook | None" = None
    """That from which it was unrolled, for lists of the `lengths`."""
    lengths: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_rule_count(len(self.rules))
        for rule in self.rules:
            if self.by_id[rule.id] is not rule:
                raise InputError("two rules have this id", place=rule.label)
            _check_result(rule)
            if self.is_plain:
                self._check(rule)
        for rule in self.rules:
            for other in rule.overrides:
                if other not in self.by_id or self.by_id[other].outcome != rule.outcome:
                    raise InputError(f"it overrides {other}, which is no rule about {rule.outcome}", place=rule.label)
        for outcome in (name for each in self.unread for name in each.outcomes if name not in self.variables):
            raise InputError(f"there is no variable {outcome}", nearest_name(outcome, self.variables))
        _ = self.exceptions
        if self.is_plain:
            _ = self.typed, self.order

    def _check(self, rule: Rule) -> None:
        if has_quantifier(rule.condition):
            raise InputError("a rule is about one case, and a quantifier needs a range", place=rule.label)
        for symbol in symbols_of([rule.condition, rule.result]):
            variable = self.variables.get(symbol.name)
            if symbol.is_number or (symbol.name in self._choices and not symbol.is_predicate):
                continue
            if not variable or symbol.arity:
                raise InputError(
                    f"{symbol.name} is not declared", nearest_name(symbol.name, self.variables), rule.label
                )
            if symbol.is_predicate != (variable.sort == TRUTH):
                raise InputError(f"{symbol.name} is not used as it is declared", place=rule.label)

    @cached_property
    def is_plain(self) -> bool:
        has_lists = any(variable.sort.kind == "list" for variable in self.variables.values())
        return self.source is not None or not (has_lists or any(rule.has_ranges for rule in self.rules))

    @cached_property
    def unrollings(self) -> dict[frozenset[tuple[str, int]], "Rulebook"]:
        """Some that were made, by the lengths of their lists."""
        return {}

    @cached_property
    def open_lists(self) -> list[str]:
        """Those whose members come with a case."""
        return [name for name, sort, _ in self.variables.values() if sort == LIST]

    @cached_property
    def declarations(self) -> dict[Symbol, Sort]:
        """As a parser needs them."""
        sorts = {name: sort for name, sort, _ in self.variables.values() if sort != TRUTH}
        return {Symbol(name, int(name in self.list_of), False): sort for name, sort in sorts.items()}

    @cached_property
    def ranges(self) -> dict[Symbol, Sort]:
        """The declarations of its lists and ordered choices, which a rule may use by their values alone."""
        return {symbol: sort for symbol, sort in self.declarations.items() if sort.kind in ("list", "order")}

    @cached_property
    def by_id(self) -> dict[str, Rule]:
        return {rule.id: rule for rule in reversed(self.rules)}

    @cached_property
    def _choices(self) -> set[str]:
        return {value for variable in self.variables.values() for value in variable.sort.values}

    @cached_property
    def meanings(self) -> dict[str, str]:
        return {name: variable.meaning for name, variable in self.variables.items() if variable.meaning}

    @cached_property
    def rules_for(self) -> dict[str, list[Rule]]:
        """By outcome."""
        found: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in self.rules:
            found[rule.outcome].append(rule)
        return dict(found)

    @cached_property
    def granting(self) -> dict[str, list[Rule]]:
        """By outcome, the rules that do not deny it."""
        return {outcome: [rule for rule in rules if not rule.denies] for outcome, rules in self.rules_for.items()}

    @cached_property
    def too_narrow(self) -> dict[str, list[Rule]]:
        """By outcome, the rules whose words may cover cases that they do not."""
        return {name: [rule for rule in rules if rule.caveats_among(False)] for name, rules in self.rules_for.items()}

    @cached_property
    def only_denied(self) -> set[str]:
        return {outcome for outcome, rules in self.granting.items() if not rules}

    @cached_property
    def outcomes_used_by(self) -> dict[str, list[str]]:
        """By a rule's id."""
        names = {rule.id: self.names_in([rule.condition, rule.result]) for rule in self.rules}
        return {id: [name for name in own if name in self.rules_for] for id, own in names.items()}

    @cached_property
    def outcomes_used_for(self) -> dict[str, list[str]]:
        """By outcome."""
        return {
            outcome: list(dict.fromkeys(name for rule in rules for name in self.outcomes_used_by[rule.id]))
            for outcome, rules in self.rules_for.items()
        }

    @cached_property
    def has_moments(self) -> bool:
        return any(variable.sort == MOMENT for variable in self.variables.values())

    @cached_property
    def numbers_for(self) -> dict[str, list[Term]]:
        """By variable, the numbers that the rules give it or compare it with."""
        found: dict[str, list[Term]] = {}
        steps = (step for rule in self.rules for step in (*rule.condition.postfix, *rule.result.postfix))
        for step in dict.fromkeys(step for step in steps if isinstance(step, Comparison)):
            for one, other in (step.left, step.right), (step.right, step.left):
                if one.name in self.variables and other.is_number:
                    found.setdefault(one.name, []).append(other)
        return found

    @cached_property
    def percentages(self) -> set[str]:
        return {name for name, numbers in self.numbers_for.items() if any(n.name.endswith("%") for n in numbers)}

    @cached_property
    def moments(self) -> list[str]:
        """Those that the rules name."""
        terms = (term for step in self.typed for term in inner_terms(Formula((step,))))
        return list(dict.fromkeys(term.name for term in terms if term.is_number and term.amount.point == MOMENT))

    @cached_property
    def moving_moments(self) -> set[str]:
        """The outcomes whose rules add months or business days to a moment."""
        return {rule.outcome for rule in self._rules_with(moves_a_moment)}

    @cached_property
    def with_business_days(self) -> set[str]:
        """The ids of the rules that count them."""
        return {rule.id for rule in self._rules_with(has_business_days)}

    def _rules_with(self, has_it: Callable[[list[Formula]], bool]) -> list[Rule]:
        """Those with a comparison that has it, once typed."""
        steps = {step for step, as_typed in self.typed.items() if has_it([Formula((as_typed,))])}
        return [rule for rule in self.rules if not steps.isdisjoint(rule.condition.postfix + rule.result.postfix)]

    @cached_property
    def inputs(self) -> dict[str, list[str]]:
        """For each outcome, the variables that its rules use."""
        return {
            outcome: [
                *self.names_in(rule.condition for rule in rules),
                *(name for name in self.names_in(rule.result for rule in rules) if name != outcome),
            ]
            for outcome, rules in self.rules_for.items()
        }

    @cached_property
    def all_inputs(self) -> set[str]:
        return {name for names in self.inputs.values() for name in names}

    @cached_property
    def unused(self) -> tuple[str, ...]:
        return tuple(name for name in self.variables if name not in self.rules_for and name not in self.all_inputs)

    @cached_property
    def order(self) -> dict[str, int]:
        """Each variable comes after those that it depends on."""
        return {name: place for place, name in enumerate(_ordered(self.inputs, "outcomes depend on"))}

    @cached_property
    def exceptions(self) -> dict[str, list[str]]:
        """For each rule, those that override it, directly or through others."""
        direct: dict[str, list[str]] = {rule.id: [] for rule in self.rules}
        for rule in self.rules:
            for other in rule.overrides:
                direct[other].append(rule.id)
        found: dict[str, list[str]] = {}
        for name in _ordered(direct, "rules override"):
            found[name] = list(dict.fromkeys(each for near in direct[name] for each in (near, *found[near])))
        return found

    @cached_property
    def typed(self) -> dict[Comparison, Comparison]:
        """Each comparison of the rules, with its amounts in the units of its variables."""
        found: dict[Comparison, Comparison] = {}
        for rule in self.rules:
            for step in (*rule.condition.postfix, *rule.result.postfix):
                if isinstance(step, Comparison) and step not in found:
                    try:
                        found[step] = self._newly_typed(step)
                    except SortError as error:
                        raise InputError(error.cause, error.detail, rule.label) from None
        return found

    def as_typed(self, comparison: Comparison) -> Comparison:
        return self.typed.get(comparison) or self._newly_typed(comparison)

    def _newly_typed(self, comparison: Comparison) -> Comparison:
        (step,) = typed([self.with_sorts(Formula((comparison,)))]).formulas[0].postfix
        assert isinstance(step, Comparison)
        return step

    def with_sorts(self, formula: Formula) -> Formula:
        """As a solver needs it."""
        variables = (self.variables[name] for name in self.names_in([formula]))
        return with_sorts(formula, {Symbol(name, 0, False): sort for name, sort, _ in variables if sort != TRUTH})

    def names_in(self, formulas: Iterable[Formula]) -> list[str]:
        return [symbol.name for symbol in symbols_of(list(formulas)) if symbol.name in self.variables]

    def asked_about(self, question: Question) -> list[str]:
        if isinstance(question, Term):
            return [part.name for part in question.walk() if part.name in self.variables]
        return [question] if isinstance(question, str) else self.names_in([question])

    def needed_for(self, names: Iterable[str]) -> list[str]:
        """These variables and all that they depend on, each after its own inputs."""
        found, waiting = set[str](), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self.inputs.get(name, ())
        return sorted(found, key=lambda name: (self.order.get(name, -1), name))


def _check_result(rule: Rule) -> None:
    first, *others = rule.result.postfix
    if isinstance(first, Comparison):
        is_variable = not (first.left.is_operation or (first.left.arguments and not rule.has_ranges))
        is_result = first.relation == "=" and not others and is_variable
    else:
        is_result = isinstance(first, Atom) and others in ([], [NOT])
    if not is_result:
        raise InputError("a rule must conclude `outcome`, `~outcome` or `outcome = value`", place=rule.label)
    for step in (*rule.condition.postfix, first):
        if isinstance(step, Comparison) and step.right == ASKED:
            raise InputError(f"{step.left} needs a value", f"Write it as `{step.left} = value`.", rule.label)


def check_rule_count(count: int) -> None:
    if count > MAX_RULES:
        raise InputError(f"there are more rules than the limit of {MAX_RULES:,}", "Split the policy by subject.")


def _ordered(earlier: Mapping[str, Iterable[str]], verb: str) -> list[str]:
    try:
        return list(TopologicalSorter(earlier).static_order())
    except CycleError as error:
        raise InputError(f"{verb} each other in a circle: {', '.join(error.args[1][1:])}") from None


def nearest_name(name: str, names: Iterable[str]) -> str:
    """As advice."""
    names = list(names)
    longer = [each for each in names if name in each.split("_")]
    return "".join(f"The nearest is {near}." for near in get_close_matches(name[:200], longer or names, 1, 0))
