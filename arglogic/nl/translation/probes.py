"""Small situations that tell a formula from its near misses, for a reader who sees only the words.

1. Each variable gets a made-up thing, and the formula is spelled out over those, as facts in English.
2. The solver gives those facts values: once so that the formula holds, once so that it fails, and once more for each
   near miss that the situations so far do not tell from it.
3. Whether a formula *allows* a situation is then worked out over all its things, and not only the instance of step 1.

A situation leaves open what it does not mention. But no list of facts can rule out "some dog barks", so where a formula
says that something exists, the situation says that it lists all the cases.
"""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Set
from itertools import chain, combinations, islice
from typing import NamedTuple

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import (
    AND,
    FALSE,
    INTEGER,
    THING,
    TRUE,
    Atom,
    Comparison,
    Formula,
    Quantifier,
    Step,
    Symbol,
    Term,
    connect,
    declarations_of,
    free_names,
    has_arithmetic,
    inner_terms,
    quote,
    split,
    symbols_of,
    typed,
)
from arglogic.logic.solving import Budget, Situation, is_satisfiable, solver_for
from arglogic.nl.translation.rival_formulas import near_misses
from arglogic.nl.translation.scenes import Wording, expanded, quantifiers_of

MOST_NEAR_MISSES = 60
_MOST_SITUATIONS = 8
_MANY_PARTS = 4
_MOST_STEPS = 400  # of a formula that gets situations
_WORK_LIMIT = 2_000_000
_LETTERS = "XYZWVUTSRQ"


class Scene:
    """The things over which one sentence's formula, and any rival to it, is spelled out."""

    def __init__(self, formula: Formula, words: str, meanings: Mapping[str, str]) -> None:
        self.is_closed = "exists" in quantifiers_of(formula)
        variables = list(dict.fromkeys(part.variable for part in formula.walk() if part.variable))
        width = 2 if self.is_closed and len(variables) == 1 else 1  # it takes two things to tell "some" from "all"
        names = chain(_LETTERS, (f"X{number}" for number in range(1, _MOST_STEPS)))
        unused = (Term(name) for name in names if name not in re.findall(r"\w+", words))
        self._things = {variable: list(islice(unused, width)) for variable in variables}
        made_up = [thing for things in self._things.values() for thing in things]
        if not self.is_closed:  # a rival's "some" may be true of a thing that the situation does not mention
            made_up.append(next(unused))
        self._domain = [*made_up, *_named_things(formula)]
        self._wording = Wording(meanings, made_up)
        self._wholes: dict[Formula, Formula] = {}

    def instance(self, formula: Formula) -> Formula:
        return self._wording.of(expanded(formula, self._things.__getitem__))

    def whole(self, formula: Formula) -> Formula:
        if formula not in self._wholes:
            self._wholes[formula] = self._wording.of(expanded(formula, lambda _: self._domain))
        return self._wholes[formula]


class Facts:
    """One situation: what a model of the solver says about some symbols."""

    def __init__(self, scene: Scene, model: Situation, about: Set[Symbol]) -> None:
        self._scene, self._about = scene, about
        self._structure = None if isinstance(model, dict) else model
        statements = model if isinstance(model, dict) else {Term(name).text: v for name, v in model.statements.items()}
        texts = {symbol.text for symbol in about}
        self._statements = {fact: holds for fact, holds in statements.items() if fact in texts}
        self._values: dict[Step, Step] = {}

    def __str__(self) -> str:
        values = self._structure.names.items() if self._structure else ()
        amounts = [f"{Term(name).text} is {value}" for name, value in values if Symbol(name, 0, False) in self._about]
        true = [fact for fact, holds in self._statements.items() if holds]
        false = [fact for fact, holds in self._statements.items() if not holds]
        lists = {"True": [*amounts, *true], "False": false}
        sentences = [f"{heading}: {'; '.join(facts)}." for heading, facts in lists.items() if facts]
        if self._scene.is_closed:
            sentences.append("There are no other cases of any of these.")
        return " ".join(sentences)

    def are_allowed_by(self, formula: Formula) -> bool:
        steps = tuple(map(self._value, self._scene.whole(formula).postfix))
        return is_satisfiable(Formula(steps), Budget(work_limit=_WORK_LIMIT))

    def _value(self, step: Step) -> Step:
        """A fact's truth value, or an atom if it is left open."""
        if not isinstance(step, Atom | Comparison):
            return step
        if step not in self._values:
            holds = self._holds(step)
            if holds is None and not self._scene.is_closed:
                self._values[step] = Atom(quote(str(Formula((step,)))))
            else:
                self._values[step] = TRUE if holds else FALSE
        return self._values[step]

    def _holds(self, fact: Atom | Comparison) -> bool | None:
        if isinstance(fact, Atom):
            return self._statements.get(fact.name)
        if self._structure and _symbols(Formula((fact,))) <= self._about:
            return self._structure.satisfies(Formula((fact,)))
        return None


class Probe(NamedTuple):
    facts: Facts
    is_allowed: bool
    """By the formula."""


def probes_for(formula: Formula, words: str, meanings: Mapping[str, str]) -> list[Probe] | None:
    """In an order that gives no answer away. None if the formula is too large, or speaks of all numbers."""
    if len(formula.postfix) > _MOST_STEPS or _ranges_over_amounts(formula):
        return None
    try:
        probes = _search(formula, Scene(formula, words, meanings))
    except (InputError, LimitError):
        return None
    return sorted(probes, key=lambda probe: zlib.crc32(str(probe.facts).encode()))


def _search(formula: Formula, scene: Scene) -> list[Probe]:
    instance = scene.instance(formula)
    symbols = _symbols(instance)
    if not symbols:
        return []
    solver = solver_for([instance], Budget(work_limit=_WORK_LIMIT))
    holds, fails = solver.encode(instance), solver.encode(~instance)
    wishes = list(map(solver.encode, _wishes(instance)))
    probes: dict[str, Probe] = {}

    def add(*assumptions: int, about: Set[Symbol] = symbols) -> bool:
        if not any(solver.satisfiable([*assumptions, *wishes[:count]]) for count in range(len(wishes), -1, -1)):
            return False
        facts = Facts(scene, solver.model(), about)
        probes.setdefault(str(facts), Probe(facts, facts.are_allowed_by(formula)))
        return True

    if not scene.is_closed:
        for assumptions, about in _breaking_one_part(instance, solver.encode):
            add(*assumptions, about=about)
    most = len(probes) + _MANY_PARTS if probes else _MOST_SITUATIONS - 1
    for miss in islice(near_misses(formula), MOST_NEAR_MISSES):
        if len(probes) >= most:
            break
        if any(probe.facts.are_allowed_by(miss) != probe.is_allowed for probe in probes.values()):
            continue
        rival = scene.instance(miss)
        if _symbols(rival) <= symbols and not add(holds, solver.encode(~rival)):
            add(fails, solver.encode(rival))
    for is_allowed, assumption in (True, holds), (False, fails):
        if all(probe.is_allowed != is_allowed for probe in probes.values()):
            add(assumption)
    return list(probes.values())


def _breaking_one_part(formula: Formula, encode: Callable[[Formula], int]) -> Iterator[tuple[list[int], Set[Symbol]]]:
    """For each part of a long conjunction, assumptions that break it alone, and the symbols that it is about."""
    parts = split(formula, AND)
    if len(parts) <= _MANY_PARTS:
        return
    literals = list(map(encode, parts))
    for position, part in enumerate(parts):
        if about := _symbols(part):
            yield [*literals[:position], encode(~part), *literals[position + 1 :]], about


def _symbols(formula: Formula) -> set[Symbol]:
    """Without numbers, and the values of choices."""
    values = {value for sort in declarations_of([formula]).values() for value in sort.values}
    return {symbol for symbol in symbols_of([formula]) if not (symbol.is_number or symbol.name in values)}


def _wishes(formula: Formula) -> list[Formula]:
    """A reader may reject a situation just for a zero or a tie, so those come only where they are needed."""
    if not has_arithmetic(formula):
        return []
    entries = typed([formula]).signature.entries
    terms = dict.fromkeys(inner_terms(formula))
    amounts = [term for term in terms if Symbol.of(term) in entries and entries[Symbol.of(term)].result.is_number]
    positive = connect(AND, (Formula.compare(amount, ">=", 1) for amount in amounts))
    places = [amount for amount in amounts if amount.sort == INTEGER]
    return [positive, connect(AND, (Formula.compare(one, "!=", other) for one, other in combinations(places, 2)))]


def _named_things(formula: Formula) -> list[Term]:
    """The names that stand as arguments, or in an identity."""
    constants = set(free_names(formula.postfix))
    terms: list[Term] = []
    for part in formula.walk():
        is_about_things = part.operator == "atom" or not has_arithmetic(part)
        terms += part.terms if is_about_things else ()
        terms += (a for term in part.terms for t in term.walk() if not t.is_operation for a in t.arguments)
    things = (term for term in terms if term.name in constants and not (term.is_number or term.sort.kind))
    return list(dict.fromkeys(things))


def _ranges_over_amounts(formula: Formula) -> bool:
    if not (has_arithmetic(formula) and quantifiers_of(formula)):
        return False
    (converted,) = typed([formula]).formulas
    return any(isinstance(step, Quantifier) and step.sort != THING for step in converted.postfix)
