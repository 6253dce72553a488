"""Hold each rule to the words that it quotes, whoever wrote it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from arglogic.logic.language import AND, Comparison, Formula, Term, connect, inner_terms
from arglogic.nl.translation import amount_faults
from arglogic.policies import Quote, Rule, Rulebook

BETWEEN_SENTENCES = " […] "
"""In the quote of a rule that comes from several."""


def with_faults(rulebook: Rulebook) -> Rulebook:
    """A rule that a person has marked gets none."""
    by_quote: defaultdict[Quote, list[Rule]] = defaultdict(list)
    for rule in rulebook.rules:
        if rule.quote.text:
            by_quote[rule.quote].append(rule)
    amounts: defaultdict[str, set[Term]] = defaultdict(set)  # by sentence, in all the rules that quote it
    for quote, own in by_quote.items():
        terms = {term for rule in own for part in (rule.condition, rule.result) for term in inner_terms(part)}
        for sentence in quote.text.split(BETWEEN_SENTENCES):
            amounts[sentence] |= {term for term in terms if term.is_number}
    faults = {quote: tuple(_faults(quote.text, own, rulebook, amounts)) for quote, own in by_quote.items()}
    rules = tuple(rule._replace(faults=() if rule.mark else faults.get(rule.quote, ())) for rule in rulebook.rules)
    return rulebook if rules == rulebook.rules else replace(rulebook, rules=rules)


def _faults(words: str, rules: Sequence[Rule], rulebook: Rulebook, amounts: Mapping[str, set[Term]]) -> Iterator[str]:
    """A sentence's amounts may be spread over its rules. Where one was changed on purpose, some may be gone."""
    kept = [rule for rule in rules if rule.mark != "changed"]
    whole = with_units(connect(AND, (rule.condition.implies(rule.result) for rule in kept)), rulebook)
    is_partial = len(kept) < len(rules)
    if is_partial and not any(term.is_number for term in inner_terms(whole)):
        return
    meanings = {name: rulebook.variables[name].meaning for name in rulebook.names_in([whole])}
    sentences = words.split(BETWEEN_SENTENCES)
    elsewhere = [term for sentence in sentences for term in amounts[sentence]]
    for fault in dict.fromkeys(amount_faults("\n\n".join(sentences), whole, meanings, is_partial, elsewhere)):
        yield f"{fault}."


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
