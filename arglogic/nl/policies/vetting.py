"""Hold each rule to the words that it quotes, whoever wrote it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from arglogic.logic.language import AND, Comparison, Formula, Term, connect, denied, inner_terms, split
from arglogic.nl.translation import Line, amount_faults, disagreements
from arglogic.policies import Doubt, Quote, Rule, Rulebook

"""In the quote of a rule that comes from several."""
_TO_A_CLAUSE = re.compile(r"(?i)\b(?:clause|section|paragraph|article) [0-9]+(?:\.[0-9]+)*\b")


def with_faults(rulebook: Rulebook) -> Rulebook:
    """A rule that a person has marked gets none."""
    by_quote: defaultdict[Quote, list[Rule]] = defaultdict(list)
    for rule in rulebook.rules:
        if rule.quote.text:
            by_quote[rule.quote].append(rule)
    amounts: defaultdict[str, set[Term]] = defaultdict(set)  # by sentence, in all the rules that quote it
    for quote, own in by_quote.items():
        terms = {term for rule in own for part in (rule.condition, rule.result) for term in inner_terms(part)}
        for sentence in quote.sentences:
            amounts[sentence] |= {term for term in terms if term.is_number}
    clauses = _clause_numbers(rulebook)
    faults = {quote: tuple(_faults(quote, own, rulebook, amounts, clauses)) for quote, own in by_quote.items()}
    rules = tuple(rule._replace(faults=() if rule.mark else faults.get(rule.quote, ())) for rule in rulebook.rules)
    return rulebook if rules == rulebook.rules else replace(rulebook, rules=rules)


def _clause_numbers(rulebook: Rulebook) -> set[str]:
    """Such as 2.3, where that starts a sentence."""
    quotes = (*(rule.quote for rule in rulebook.rules), *rulebook.set_aside, *(one.quote for one in rulebook.unread))
    sentences = (sentence for quote in quotes for sentence in quote.sentences)
    return {found[1] for text in sentences if (found := re.match(r"([0-9]+(?:\.[0-9]+)+)\.? [A-Z]", text))}


def _faults(
    quote: Quote, rules: Sequence[Rule], rulebook: Rulebook, amounts: Mapping[str, set[Term]], clauses: set[str]
) -> Iterator[str]:
    """A sentence's amounts may be spread over its rules. Where one was changed on purpose, some may be gone."""
    kept = [rule for rule in rules if rule.mark != "changed"]
    formulas = (_own_condition(rule, rulebook).implies(rule.result) for rule in kept)
    whole = with_units(connect(AND, formulas), rulebook)
    is_partial = len(kept) < len(rules)
    if is_partial and not any(term.is_number for term in inner_terms(whole)):
        return
    meanings = {name: rulebook.variables[name].meaning for name in rulebook.names_in([whole])}
    elsewhere = [term for sentence in quote.sentences for term in amounts[sentence]]
    text = _TO_A_CLAUSE.sub("a clause", "\n\n".join(quote.sentences))
    for fault in dict.fromkeys(amount_faults(text, whole, meanings, is_partial, elsewhere, clauses)):
        yield f"{fault}."


def _own_condition(rule: Rule, rulebook: Rulebook) -> Formula:
    """A band such as "up to 5 kg" starts where the one before ends, and that amount is held to the other's words."""
    parts = []
    for part in split(rule.condition, AND):
        step, *others = part.postfix
        if (
            isinstance(step, Comparison)
            and not others
            and step.relation in ("<", "<=", ">", ">=")
            and step.right.is_number
        ):
            (before,) = denied(part).postfix
            quoting = (
                other for other in rulebook.rules_for[rule.outcome] if other.quote.text not in ("", rule.quote.text)
            )
            is_unstated = step.right.name.partition(" ")[0] not in re.findall(r"[0-9]+(?:\.[0-9]+)?", rule.quote.text)
            if is_unstated and any(before in other.condition.postfix for other in quoting):
                continue
        parts.append(part)
    return connect(AND, parts)


def doubts_by_grammar(rulebook: Rulebook) -> dict[str, list[Doubt]]:
    """By id, for a rule that is all there is for one sentence, where the grammar is sure of that and disagrees.

    Parsing is too slow to do whenever a rulebook is opened, so these are found once and stored.
    """
    uses = Counter(sentence for rule in rulebook.rules for sentence in rule.quote.sentences)
    doubts = {}
    for rule in rulebook.rules:
        has_only = "only" in rule.quote.text.lower().split()  # the grammar may take it for a part of the verb
        is_alone = rule.quote.text and uses[rule.quote.text] == 1
        if is_alone and not (has_only or rule.mark or rule.has_ranges or rule.row):
            line = Line(rule.quote.text, rule.condition.implies(rule.result))
            doubts[rule.id] = [
                Doubt(f"{one.text}.") for one in disagreements([line], rulebook.meanings, are_rules=True)
            ]
    return doubts


def with_units(formula: Formula, rulebook: Rulebook) -> Formula:
    """A bare number is in its variable's unit, which may not be that of the words."""
    steps = []
    for step in formula.postfix:
        if isinstance(step, Comparison) and step.right.name.replace(".", "", 1).isdigit():
            variable = rulebook.variables.get(step.left.name)
            if variable and variable.sort.unit:
                step = step._replace(right=Term(f"{step.right.name} {variable.sort.unit}"))
        steps.append(step)
    return Formula(tuple(steps))
