"""Add what a model or an agent wrote to a rulebook. Each rule quotes its sentences, and none of those is left over."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from arglogic.errors import InputError
from arglogic.logic.language import TRUTH, normalise, quote
from arglogic.logic.syntax import parse_sorts
from arglogic.nl.models import Schema
from arglogic.nl.policies.translated.numbered_sentences import Sentence
from arglogic.policies import BETWEEN_SENTENCES, Doubt, Rule, Rulebook, Unread, parse_rulebook, rulebook_text


class NewVariable(Schema):
    name: str
    sort: str
    meaning: str


class NewRule(Schema):
    id: str
    sentences: list[int]
    text: str
    overrides: list[str]
    is_open: bool
    hedge: str


class Other(Schema):
    number: int
    kind: Literal["no_rule", "inexpressible"]
    bears_on: list[str]


class Entries(Schema):
    variables: list[NewVariable]
    rules: list[NewRule]
    others: list[Other]


def entry_of(rule: Rule) -> str:
    """The id of the rule, or of its table."""
    return rule.row.table if rule.row else rule.id


def with_entries(
    rulebook: Rulebook,
    entries: Entries,
    sentences: Mapping[int, Sentence],
    to_cover: Collection[Sentence],
    fixed: Collection[str] = (),
) -> Rulebook:
    """Raises `InputError` for a fault of form. The rules of the `fixed` entries may not be replaced."""
    ids = [rule.id for rule in entries.rules]
    if taken := next((id for id in ids if id in fixed or ids.count(id) > 1), None):
        raise InputError(f"the id {taken} is taken", "Give the rule another.")
    _check_priorities(entries.rules, rulebook)
    known = [variable for variable in entries.variables if variable.name.partition("(")[0] in rulebook.variables]
    for variable in known:
        rulebook = _redeclared(rulebook, variable)
    texts = {f"the variable {new.name}": _declaration(new) for new in entries.variables if new not in known}
    texts |= {f"the rule {rule.id}": _rule_text(rule, sentences) for rule in entries.rules}
    extended = _parsed(_text_without(rulebook, ids), texts)
    return _with_others(extended, entries, sentences, to_cover)


def _check_priorities(rules: Sequence[NewRule], rulebook: Rulebook) -> None:
    """The document cannot say what overrides a rule that is not from it."""
    not_as_written = [rule for rule in rulebook.rules if rule.mark == "changed" or not rule.quote.text]
    own = {id for rule in not_as_written for id in (rule.id, entry_of(rule))}
    for rule in rules:
        before = rulebook.by_id[rule.id].overrides if rule.id in rulebook.by_id else ()
        for id in own.intersection(rule.overrides).difference(before):
            raise InputError(f"{id} is a person's own rule", "Do not override it.", f"the rule {rule.id:.80}")


def _redeclared(rulebook: Rulebook, declared: NewVariable) -> Rulebook:
    """A choice may gain values. Nothing else about a variable may change."""
    variable = rulebook.variables[declared.name.partition("(")[0]]
    (sort,) = [TRUTH] if declared.sort == "truth" else parse_sorts({variable.name: declared.sort}).values()
    if sort._replace(values=()) != variable.sort._replace(values=()) or not {*variable.sort.values} <= {*sort.values}:
        raise InputError(f"{variable.name} is `{variable.sort}` already", "Use it so, or declare another name.")
    return replace(rulebook, variables={**rulebook.variables, variable.name: variable._replace(sort=sort)})


def _declaration(variable: NewVariable) -> str:
    if not (re.fullmatch(r"\w+(?:\(\w+\))?", variable.name) and re.fullmatch(r"[\w ,<$€£/-]+", variable.sort)):
        raise InputError(f"{variable.name!r:.80} is not one word, or {variable.sort!r:.80} is no sort")
    sort = "" if variable.sort == "truth" else f": {variable.sort}"
    return f"{variable.name}{sort} = {quote(normalise(variable.meaning) or variable.name)}"


def _rule_text(rule: NewRule, sentences: Mapping[int, Sentence]) -> str:
    """Its lines are indented and have no @, so that it is one rule, and cannot mark itself as vetted."""
    place = f"the rule {rule.id:.80}"
    if not all(re.fullmatch(r"[^\W\d][\w.]*", id) for id in (rule.id, *rule.overrides)):
        raise InputError("an id must be one word", place=place)
    if re.search('[@#"“”]', rule.text) or not re.search(r"\|-|^(?:each .*:)?\s*table\s", rule.text):
        raise InputError("its text must be `conditions |- result` or a table, with no quotes, @ or #", place=place)
    if not rule.sentences or not set(rule.sentences) <= sentences.keys():
        raise InputError('"sentences" must have numbers of the document', place=place)
    quotes = [sentences[number].quote for number in sorted(set(rule.sentences))]
    words = BETWEEN_SENTENCES.join(own.text for own in quotes)
    lines = [f"{rule.id}: {rule.text}", f"@from {re.sub(r'[^A-Za-z0-9 .]', '', quotes[0].place)} {quote(words)}"]
    if rule.overrides:
        lines.append(f"@overrides {', '.join(rule.overrides)}")
    if rule.is_open:
        lines.append("@open")
    if hedge := normalise(rule.hedge):
        said = f'the document says "{hedge}", so this is not firm.'
        lines.append(f"@caveat if applied {quote(said)}")
    return "\n".join(lines).replace("\n", "\n    ")


def _text_without(rulebook: Rulebook, ids: Collection[str]) -> str:
    """The rules that override one of them still do. They are named by the entry, whose rows may change."""
    entries = {rule.id: entry_of(rule) for rule in rulebook.rules if entry_of(rule) in ids}
    kept = [rule for rule in rulebook.rules if rule.id not in entries]
    renamed = [rule._replace(overrides=tuple(entries.get(id, id) for id in rule.overrides)) for rule in kept]
    return rulebook_text(replace(rulebook, rules=()), renamed)


def _parsed(start: str, texts: Mapping[str, str]) -> Rulebook:
    """An error is placed by its variable or rule, since the model has seen no lines."""
    places = [""] * start.count("\n") + [place for place, text in texts.items() for _ in text.split("\n")]
    try:
        return parse_rulebook(start + "\n".join(texts.values()))
    except InputError as error:
        line = re.match("line ([0-9]+)", error.place)
        place = places[int(line[1]) - 1] + error.place[line.end() :] if line else error.place
        raise InputError(error.cause, error.detail, place.lstrip(", ")) from None


def _with_others(
    rulebook: Rulebook, entries: Entries, sentences: Mapping[int, Sentence], to_cover: Collection[Sentence]
) -> Rulebook:
    quoted = {number for rule in entries.rules for number in rule.sentences}
    others = {other.number: other for other in entries.others}
    unread, set_aside, missing = list(rulebook.unread), list(rulebook.set_aside), []
    for sentence in to_cover:
        other = others.get(sentence.number)
        if sentence.is_unreadable:
            unread.append(Unread(sentence.quote))
        elif other and other.kind == "inexpressible":
            unread.append(Unread(sentence.quote, tuple(_outcomes_among(other, rulebook))))
        elif sentence.number in quoted:
            continue
        elif other or sentence.is_heading:
            set_aside.append(sentence.quote)
        else:
            missing.append(sentence.number)
    if missing:
        raise InputError(f'the sentences {missing} are under no rule, and not among the "others"')
    now_quoted = {sentences[number].quote for number in quoted}
    return replace(rulebook, unread=tuple(unread), set_aside=tuple(q for q in set_aside if q not in now_quoted))


def _outcomes_among(other: Other, rulebook: Rulebook) -> Iterator[str]:
    for name in other.bears_on:
        if name.partition("(")[0] not in rulebook.variables:
            raise InputError(f"{name:.80} is not declared", place=f"sentence {other.number}")
        yield name.partition("(")[0]


def finished(rulebook: Rulebook) -> Rulebook:
    """An unread sentence that names no outcome may bear on them all."""
    unread = (Unread(quote, outcomes or tuple(rulebook.rules_for)) for quote, outcomes in rulebook.unread)
    return replace(rulebook, unread=tuple(unread))


def with_doubts(rulebook: Rulebook, doubts: Mapping[str, Sequence[Doubt]]) -> Rulebook:
    """By entry, as a table's rows share their caveats."""
    rules = (
        rule._replace(doubts=tuple(dict.fromkeys((*rule.doubts, *doubts.get(entry_of(rule), ())))))
        for rule in rulebook.rules
    )
    return replace(rulebook, rules=tuple(rules))
