"""A person's changes to single rules of a rulebook."""

from dataclasses import replace

from arglogic.logic.language import TRUTH
from arglogic.policies.parsing import parse_one_rule
from arglogic.policies.rulebook import Quote, Rule, Rulebook, Unread, Variable
from arglogic.policies.unrolling import unrolled


def with_rule(rulebook: Rulebook, text: str, quote: Quote, id: str) -> Rulebook:
    """In place of the rule with this id, or else as a new one for the sentence. Raises `InputError`.

    A name that is not declared is a yes-or-no condition. An edit is on purpose, and keeps the rule's priorities unless
    it has an @overrides.
    """
    written, declared = parse_one_rule(text, rulebook)
    rule = written._replace(id=id, quote=quote)
    if old := rulebook.by_id.get(id):
        overrides = rule.overrides if "@overrides" in text else old.overrides
        rule = rule._replace(overrides=overrides, is_open=rule.is_open or old.is_open, mark="changed")
        rules = tuple(rule if other is old else _out_of_table(other, old) for other in rulebook.rules)
    else:
        rules = (*rulebook.rules, rule)
    names = (name for name in (*rule.condition.atoms, *rule.result.atoms) if name.isidentifier())
    new = {name: Variable(name, TRUTH, name.replace("_", " ")) for name in names if name not in declared.variables}
    changed = replace(
        rulebook if old else _without_sentence(rulebook, quote),
        variables={**declared.variables, **new},
        list_of=declared.list_of,
        rules=rules,
    )
    unrolled(changed, dict.fromkeys(changed.open_lists, 1))
    return changed


def without_rule(rulebook: Rulebook, quote: Quote, id: str) -> Rulebook:
    """A sentence that is left with no rule is set aside."""
    changed = _without_sentence(_without(rulebook, id), quote)
    if quote.text and all(rule.quote != quote for rule in changed.rules):
        return replace(changed, set_aside=(*changed.set_aside, quote))
    return changed


def as_unread(rulebook: Rulebook, quote: Quote, id: str, attempt: str) -> Rulebook:
    """For a sentence whose rule is unfinished, so that nothing is decided without it. The attempt is a comment."""
    earlier = [outcomes for said, outcomes in rulebook.unread if said == quote]
    old = rulebook.by_id.get(id)
    outcomes = (old.outcome,) if old else earlier[0] if earlier else tuple(rulebook.rules_for)
    changed = _without_sentence(_without(rulebook, id), quote)
    comments = {**changed.comments, quote.text: tuple(f"# {line}" for line in attempt.splitlines())}
    unread = Unread(quote, tuple(dict.fromkeys([*outcomes, *(name for names in earlier for name in names)])))
    return replace(changed, unread=(*changed.unread, unread), comments=comments)


def _out_of_table(rule: Rule, edited: Rule) -> Rule:
    """A table of which a row is edited becomes a list of rules."""
    if rule.shares_table_with(edited):
        return rule._replace(row=None)
    return rule


def _without(rulebook: Rulebook, id: str) -> Rulebook:
    kept = (rule for rule in rulebook.rules if rule.id != id)
    rules = (rule._replace(overrides=tuple(other for other in rule.overrides if other != id)) for rule in kept)
    return replace(rulebook, rules=tuple(rules))


def _without_sentence(rulebook: Rulebook, quote: Quote) -> Rulebook:
    """It is then neither unread nor set aside."""
    unread = tuple(sentence for sentence in rulebook.unread if sentence.quote != quote)
    return replace(rulebook, unread=unread, set_aside=tuple(said for said in rulebook.set_aside if said != quote))
