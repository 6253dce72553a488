"""Find the cases that two versions of a rulebook decide differently."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.language import (
    TRUTH,
    Formula,
    Sort,
    Symbol,
    Term,
    all_of,
    any_of,
    atom,
    denial,
    inner_terms,
    operators,
    rename,
    symbols_of,
    unit_named,
)
from arglogic.logic.solving import Reply
from arglogic.policies.deciding import decide
from arglogic.policies.facts import given
from arglogic.policies.outcomes import Cases, Outcomes
from arglogic.policies.rulebook import Rulebook
from arglogic.policies.unrolling import lengths_to_review, unrolled, written_name

_MOST_TRIES = 20
_ABSENT = "not an outcome"


class Difference(NamedTuple):
    outcome: str
    case: Mapping[str, str] | None
    """No fact can be left out of it. It is None if only one version has the outcome, or no case could be shown."""
    old: str
    new: str


def differences(new: Rulebook, old: Rulebook) -> Iterator[Difference]:
    """Variables are matched by name. Raises `InputError` if one has sorts that cannot be compared.

    Lists are tried up to the length that `longest_to_review` gives.
    """
    found = set()
    for lengths in lengths_to_review(new, old):
        versions = unrolled(new, lengths), unrolled(old, lengths)
        for difference in _plain_differences(*versions):
            version = next(version for version in versions if difference.outcome in version.variables)
            if (name := written_name(version, difference.outcome)) in found:
                continue
            found.add(name)
            if difference.case is None:
                yield difference._replace(outcome=name)
            else:
                yield difference._replace(case={**{list: str(n) for list, n in lengths.items()}, **difference.case})


def _plain_differences(new: Rulebook, old: Rulebook) -> Iterator[Difference]:
    both = _side_by_side(new, old)
    for name in {**old.rules_for, **new.rules_for}:
        if name not in old.rules_for or name not in new.rules_for:
            yield Difference(name, None, *("an outcome" if name in each.rules_for else _ABSENT for each in (old, new)))
        elif _logic_of(new, name) != _logic_of(old, name) and (found := _difference(both, name)):
            yield found


def _logic_of(rulebook: Rulebook, name: str) -> list[object]:
    rules = [rule for each in rulebook.needed_for([name]) for rule in rulebook.rules_for.get(each, ())]
    by_id = {rule.id: (str(rule.condition), str(rule.result)) for rule in rules}
    sorts = [rulebook.variables[each].sort for each in rulebook.needed_for([name])]
    return [sorts, *((by_id[rule.id], [by_id[other] for other in rule.overrides]) for rule in rules)]


def _old(name: str) -> str:
    return f"{name}__old"


def _side_by_side(new: Rulebook, old: Rulebook) -> Rulebook:
    """One rulebook, in which the old outcomes and rules have other names."""
    variables = dict(new.variables)
    for name, variable in old.variables.items():
        if now := new.variables.get(name):
            _check_units(old, name, now.sort)
        name = _old(name) if name in old.rules_for else name
        sort = variables.setdefault(name, variable._replace(name=name)).sort
        if sort.values and variable.sort.values:
            values = tuple(dict.fromkeys((*sort.values, *variable.sort.values)))
            variables[name] = variables[name]._replace(sort=sort._replace(values=values))
        elif sort.kind != variable.sort.kind and not (sort.is_number and variable.sort.is_number):
            raise InputError(f"{name} is of the sort `{sort}` in one version, and `{variable.sort}` in the other")

    names = {Symbol(name, 0, old.variables[name].sort == TRUTH): _old(name) for name in old.rules_for}
    rules = (
        rule._replace(
            id=_old(rule.id),
            condition=rename(rule.condition, names),
            result=rename(rule.result, names),
            overrides=tuple(map(_old, rule.overrides)),
        )
        for rule in old.rules
    )
    return Rulebook(variables, (*new.rules, *rules))


def _check_units(old: Rulebook, name: str, sort: Sort) -> None:
    before = old.variables[name].sort
    if sort.unit == before.unit or not (sort.is_number and before.is_number):
        return
    cause = f"{name} is of the sort `{sort}` in one version, and `{before}` in the other"
    if unit_named(sort.unit).dimension != unit_named(before.unit).dimension:
        raise InputError(cause)
    if _has_bare_numbers(old, name):
        raise InputError(
            cause, "Write the unit after each of its numbers in the old version, and each rounding's step."
        )


def _has_bare_numbers(rulebook: Rulebook, name: str) -> bool:
    """A number with no unit is in that of its variable, and so changes with the declaration. So is a missing step."""
    terms = (part for step in rulebook.typed for part in inner_terms(Formula((step,))))
    to_whole_units = (term for term in terms if term.name in operators.ROUNDINGS and len(term.arguments) == 1)
    if any(part.name == name for term in to_whole_units for part in term.walk()):
        return True
    comparisons = (symbols_of([Formula((step,))]) for step in rulebook.typed)
    own = (symbol for symbols in comparisons if any(each.name == name for each in symbols) for symbol in symbols)
    return any(symbol.is_number and not Term(symbol.name).amount.unit for symbol in own)


def _difference(both: Rulebook, name: str) -> Difference | None:
    names = _old(name), name
    outcomes = Outcomes(both, names)
    was_given, is_given = map(outcomes.is_given, names)
    are_truths = [both.variables[each].sort == TRUTH for each in names]
    if are_truths[0] != are_truths[1]:
        return Difference(name, None, *("yes or no" if each else "a value" for each in are_truths))
    same = atom(names[0]).iff(atom(name)) if are_truths[0] else Formula.compare(names[0], "=", name)
    differs = any_of((all_of((was_given, denial(all_of((is_given, same))))), all_of((is_given, denial(was_given)))))
    cases = Cases(both, outcomes.constraints.values(), [differs])
    wanted = [differs]
    for _ in range(_MOST_TRIES):  # a clash further up leaves both open, and so shows no difference
        if not cases.allow(*wanted):
            return None
        case = cases.example()
        answers = _answers(both, names, case)
        if answers[0] != answers[1]:
            for each in list(case):
                fewer = {other: value for other, value in case.items() if other != each}
                case = fewer if _answers(both, names, fewer) == answers else case
            return Difference(name, case, *answers)
        wanted.append(denial(all_of(given(both, each, value).formula for each, value in case.items())))
    return Difference(name, None, "in conflict", "in conflict")


def _answers(both: Rulebook, names: tuple[str, str], case: Mapping[str, str]) -> tuple[str, str]:
    facts = [given(both, name, value) for name, value in case.items()]

    def answer(name: str) -> str:
        found = decide(both, atom(name) if both.variables[name].sort == TRUTH else name, facts)
        return found.value or ("open" if found.open else "undecided" if found.answer is Reply.UNKNOWN else found.answer)

    return str(answer(names[0])), str(answer(names[1]))
