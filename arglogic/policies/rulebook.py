"""A policy as variables and rules, each rule beside the words that it came from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import (
    NOT,
    TRUTH,
    Atom,
    Comparison,
    Formula,
    Sort,
    SortError,
    Symbol,
    has_quantifier,
    symbols_of,
    typed,
    with_sorts,
)

MAX_RULES = 20_000


class Variable(NamedTuple):
    name: str
    sort: Sort
    meaning: str


class Quote(NamedTuple):
    """Words of the document, with a place such as "line 12"."""

    text: str = ""
    place: str = ""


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
    doubts: tuple[str, ...] = ()
    """Each is a caveat on the answers that rest on it."""

    @property
    def outcome(self) -> str:
        first = self.result.postfix[0]
        return first.left.name if isinstance(first, Comparison) else Formula((first,)).predicate or ""

    @property
    def denies(self) -> bool:
        return self.result.postfix[-1] is NOT

    def as_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "formula": f"{self.condition} |- {self.result}",
            "source": self.quote.text,
            "place": self.quote.place,
            "overrides": list(self.overrides),
        }


class Unread(NamedTuple):
    """A sentence that may state a rule, with the outcomes on which it may bear."""

    quote: Quote
    outcomes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rulebook:
    """Raises `InputError`, with the rule's id as its place, if the rules do not fit the variables or each other."""

    variables: Mapping[str, Variable]
    rules: tuple[Rule, ...]
    unread: tuple[Unread, ...] = ()
    set_aside: tuple[Quote, ...] = ()
    title: str = ""

    def __post_init__(self) -> None:
        check_rule_count(len(self.rules))
        by_id: dict[str, Rule] = {}
        for rule in self.rules:
            if by_id.setdefault(rule.id, rule) is not rule:
                raise InputError("two rules have this id", place=rule.id)
            self._check(rule)
        for rule in self.rules:
            for other in rule.overrides:
                if other not in by_id or by_id[other].outcome != rule.outcome:
                    raise InputError(f"it overrides {other}, which is no rule about {rule.outcome}", place=rule.id)
        for outcome in (name for each in self.unread for name in each.outcomes if name not in self.variables):
            raise InputError(f"there is no variable {outcome}", nearest_name(outcome, self.variables))
        _ = self.typed, self.order, self.exceptions

    def _check(self, rule: Rule) -> None:
        first, *others = rule.result.postfix
        gives_value = isinstance(first, Comparison) and first.relation == "=" and not (others or first.left.arguments)
        if not (gives_value or (isinstance(first, Atom) and others in ([], [NOT]))):
            raise InputError("a rule must conclude `outcome`, `~outcome` or `outcome = value`", place=rule.id)
        if has_quantifier(rule.condition):
            raise InputError("a rule is about one case, and can have no quantifier", place=rule.id)
        for symbol in symbols_of([rule.condition, rule.result]):
            variable = self.variables.get(symbol.name)
            if symbol.is_number or (symbol.name in self._choices and not symbol.is_predicate):
                continue
            if not variable or symbol.arity:
                raise InputError(f"{symbol.name} is not declared", nearest_name(symbol.name, self.variables), rule.id)
            if symbol.is_predicate != (variable.sort == TRUTH):
                raise InputError(f"{symbol.name} is not used as it is declared", place=rule.id)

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
                        found[step] = self.as_typed(step)
                    except SortError as error:
                        raise InputError(error.cause, place=rule.id) from None
        return found

    def as_typed(self, comparison: Comparison) -> Comparison:
        (step,) = typed([self.with_sorts(Formula((comparison,)))]).formulas[0].postfix
        assert isinstance(step, Comparison)
        return step

    def with_sorts(self, formula: Formula) -> Formula:
        """As a solver needs it."""
        variables = (self.variables[name] for name in self.names_in([formula]))
        return with_sorts(formula, {Symbol(name, 0, False): sort for name, sort, _ in variables if sort != TRUTH})

    def names_in(self, formulas: Iterable[Formula]) -> list[str]:
        return [symbol.name for symbol in symbols_of(list(formulas)) if symbol.name in self.variables]

    def asked_about(self, question: Formula | str) -> list[str]:
        """A string is a variable whose value is asked for."""
        return [question] if isinstance(question, str) else self.names_in([question])

    def needed_for(self, names: Iterable[str]) -> list[str]:
        """These variables and all that they depend on, each after its own inputs."""
        found, waiting = set[str](), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self.inputs.get(name, ())
        return sorted(found, key=lambda name: (self.order.get(name, -1), name))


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
