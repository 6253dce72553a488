"""Find what a text says that its proof does not use, and that may be an exception to a rule which it does use."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from arglogic.logic.language import TOP, Formula, Kind, Note, Symbol, Term, free_names, instantiate, symbols_of
from arglogic.logic.solving import Reply
from arglogic.nl.english import Statement, lexicon, words
from arglogic.nl.readers.asking import formula_of, reply
from arglogic.nl.text import CleanText, clipped, stem, terms

_FREE = words.word_set("free complimentary include")
_PAYING = words.word_set("cost pay fee charge price surcharge incur extra usd eur gbp")
_DENYING = words.word_set(
    "exempt exclude deny refuse forfeit lose ban bar suspend expire void cancel revoke prohibit disqualify end final"
)
_GRANTING = re.compile(
    r"(?i)\b(?:can|may|must|you|eligible|entitled|allow\w+|permitted|qualif\w+|\w*refund\w*|free|gets?|receives?)\b"
)
_ANY_CASE = Term('"any one"')


class _Rule(NamedTuple):
    """A statement, with the condition under which it speaks of one thing."""

    variable: str
    condition: Formula
    result: Formula

    def condition_for(self, case: Term) -> Formula:
        return instantiate(Formula.forall(self.variable, self.condition), case) if self.variable else self.condition


def may_have_exceptions(given: Sequence[Statement]) -> bool:
    """A quick test, which spares most texts the solver."""
    return len(given) > 2 or any(statement.is_general for statement in given)


def possible_exceptions(
    text: CleanText,
    support: Sequence[Statement],
    conclusion: Statement,
    given: Sequence[Statement],
    background: Sequence[Statement],
) -> Iterator[Note]:
    used = {statement.formula for statement in support}
    rules = [each for each in support if each.role != "concluded" and (each.is_general or _rule(each).condition != TOP)]
    cases = [Term(name) for name in free_names(formula_of(conclusion).postfix) if not Term(name).is_number]
    known = [formula_of(each) for each in (*given, *background) if not each.is_default]
    conditions = {symbol for each in given for symbol in _predicates(_rule(each).condition)}
    for other in (each for each in given if each.formula not in used):
        for rule in rules:
            if _may_override(other, rule, cases, known, conditions):
                said = (
                    f'"{clipped(other.source)}" plays no part here, but may be an exception to "{clipped(rule.source)}"'
                )
                yield text.note(Kind.QUALIFICATION, said, other.sentence.span)
                break


def _may_override(
    other: Statement, statement: Statement, cases: Sequence[Term], known: Sequence[Formula], conditions: Set[Symbol]
) -> bool:
    """`conditions` has the predicates that any rule's condition has."""
    rule, special = _rule(statement), _rule(other)
    opposes = _opposes(special.result, rule)
    # "Cats are mammals" sorts things, and has no exceptions. Nor does "red things are round" speak of a kind.
    allows_exceptions = statement.is_general and not _is_classification(rule.result, statement)
    is_new = any(symbol.is_predicate and symbol not in conditions for symbol in _predicates(special.result))
    denies = not _stems(special.result).isdisjoint(map(stem, _DENYING))
    # What grants or demands something may be withdrawn in any words: "Felons are disqualified".
    grants = bool(_GRANTING.search(statement.words))
    withdraws = is_new and (denies or (grants and _is_negative(special.result)))
    if not (opposes or allows_exceptions or withdraws):
        return False
    if special.condition == TOP:
        is_about_it = any(re.search(rf"(?i)\b{re.escape(case.text)}\b", other.words) for case in cases)
        shares_noun = not _stems(rule.condition).isdisjoint(terms(other.words))
        return withdraws or ((is_about_it or shares_noun) and (opposes or (is_new and _names_a_kind(statement))))
    replies = {reply(known, special.condition_for(case)) for case in cases or [_ANY_CASE]}
    if replies == {Reply.NO}:
        return False
    ours, theirs = rule.condition_for(_ANY_CASE), special.condition_for(_ANY_CASE)
    if opposes or withdraws:
        is_other_kind = rule.variable and special.variable and reply([*known, ours], theirs) is Reply.NO
        return not is_other_kind
    leads_to_it = not _predicates(special.result).isdisjoint(_predicates(rule.condition))
    if leads_to_it or _is_classification(special.result, other) or reply([*known, ours], theirs) is Reply.YES:
        return False
    if not (grants or _names_a_kind(statement)):
        return reply([theirs], ours) is Reply.YES and _predicates(special.result).isdisjoint(conditions)
    return Reply.YES in replies or reply([*known, theirs], ours) is Reply.YES


def _rule(statement: Statement) -> _Rule:
    formula, variables = formula_of(statement), []
    while formula.operator == "forall":
        variables.append(str(formula.variable))
        (formula,) = formula.operands
    if formula.operator == "and" and formula.operands[0].operator == "implies":  # a rule with its own exceptions
        formula = formula.operands[0]
    condition, result = formula.operands if formula.operator == "implies" else (TOP, formula)
    for variable in reversed(variables[1:]):
        condition = Formula.exists(variable, condition)
    return _Rule(variables[0] if variables else "", condition, result)


def _is_negative(result: Formula) -> bool:
    return _is_negative(result.operands[0]) if result.operator == "forall" else result.operator == "not"


def _names_a_kind(statement: Statement) -> bool:
    light = words.ANYTHING | words.ANYONE
    return not any(lexicon.singular(word) in light for word in re.findall(r"\w+", statement.words.lower())[:4])


def _is_classification(result: Formula, statement: Statement) -> bool:
    """It ends as "are mammals" and "is a mammal" do."""
    said = re.search(r"\b(?:is|are)(?: not)? (?:(an?) )?([\w-]+)\W*$", statement.words)
    return bool(
        said and len(result.postfix) <= 2 and (said[1] or lexicon.is_plural(said[2])) and result.operator != "not"
    )


def _opposes(special: Formula, rule: _Rule) -> bool:
    """As "is not eligible" does "is eligible for leave", and "costs $100" does "is free"."""
    general = rule.result
    ours, theirs = _stems(general) - _stems(rule.condition), _stems(special)
    if not ours.isdisjoint(map(stem, _FREE)) and not theirs.isdisjoint(map(stem, _PAYING)):
        return True
    if not _predicates(special).isdisjoint(_predicates(general)):
        return False  # the solver sees any clash
    is_negative = (special.operator == "not") != (general.operator == "not") or not theirs.isdisjoint(
        map(stem, _DENYING)
    )
    return is_negative and not ours.isdisjoint(theirs)


def _predicates(formula: Formula) -> set[Symbol]:
    return {symbol for symbol in symbols_of([formula]) if symbol.is_predicate or symbol.arity}


def _stems(formula: Formula) -> set[str]:
    units = [symbol for symbol in symbols_of([formula]) if symbol.is_number]
    said = (word for symbol in (*_predicates(formula), *units) for word in re.findall("[a-z]+", symbol.name.lower()))
    return {stem(re.sub("(?<=...)(?:able|ed)$", "", word)) for word in said if word not in words.FUNCTION_WORDS}
