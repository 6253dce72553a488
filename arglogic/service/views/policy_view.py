"""Policy: each sentence of a document beside its rules, with a person's edits."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from itertools import count, groupby
from typing import Any, NamedTuple

from pydantic import Field

from arglogic.errors import InputError
from arglogic.nl.policies import Policy, question_for, remarks, rule_in_english
from arglogic.policies import Quote, Rule, Rulebook, as_unread, parse_rulebook, rulebook_text, with_rule, without_rule
from arglogic.service import operations
from arglogic.service.operations import Records
from arglogic.service.requests import Request
from arglogic.service.setup import Setup


class PolicyRequest(Request):
    text: str | None = None
    """None for the server's own policy."""
    corrections: dict[str, str] = Field(default={})
    """By the key of a field, in the order in which they were begun. An empty one says that there is no rule."""
    named: dict[str, dict[str, str]] = Field(default={})
    """For an edit that names other rules, the key of each id's field at the time when it was written."""


class _Field(NamedTuple):
    """A rule, or the place for one beside a sentence that has none."""

    quote: Quote
    rule: Rule | None = None

    @property
    def shown(self) -> Quote:
        """A rule that quotes nothing goes by its id."""
        return Quote(f"Rule {self.rule.id}") if self.rule and not self.quote.text else self.quote


class _Edit(NamedTuple):
    field: _Field
    id: str
    text: str


def served(setup: Setup) -> dict[str, Any] | None:
    """Its document can be edited only if the page would read that into the very same rules."""
    if not setup.policy:
        return None
    if setup.document:
        return {"text": setup.document, "is_editable": setup.llm is None}
    quotes = _in_order((field.quote for field in _fields(parse_rulebook(setup.policy)).values()), "")
    if not any(quote.text for quote in quotes):
        return {"text": setup.policy, "is_editable": True}
    lines = (
        [sentence for quote in own for sentence in quote.sentences]
        for _, own in groupby(quotes, lambda quote: quote.place)
    )
    return {"text": "\n\n".join(" ".join(dict.fromkeys(line)) for line in lines).strip(), "is_editable": False}


def policy(request: PolicyRequest, setup: Setup) -> Records:
    original = operations.cached_policy(setup.policy if request.text is None else request.text).rulebook
    fields = _fields(original)
    ids = _ids(fields, request.corrections, original)
    edits = {key: _Edit(fields[key], ids[key], text) for key, text in request.corrections.items() if key in fields}
    renumbered = _renumbered(edits, request.named, ids)
    try:
        edited, errors = _edited(original, edits, renumbered, _check_that_it_opens)
    except InputError:  # only the solver finds this fault, so it has to try each edit
        edited, errors = _edited(original, edits, renumbered, _reviewed)
    rulebook = edited.rulebook
    rows: dict[Quote, list[dict[str, Any]]] = {}
    for key, field in fields.items():
        row = _row(field, rulebook.by_id.get(ids.get(key, "")), rulebook, original)
        rows.setdefault(field.shown, []).append({"key": key, "error": errors.get(key, ""), **row})
    unread = {quote for quote, _ in rulebook.unread}
    sentences = [
        {**quote._asdict(), "is_unread": quote in unread, "rules": rows[quote]}
        for quote in _in_order(rows, request.text or "")
    ]
    free = [key for key in fields if key not in edits]
    return [
        {
            "sentences": sentences,
            "unused": [_unused(key, free, fields) for key in request.corrections if key not in fields],
            "variables": [_variable(name, rulebook) for name in rulebook.variables],
            "remarks": list(remarks(edited.review, rulebook)),
            "rulebook": rulebook_text(rulebook),
        }
    ]


def _fields(rulebook: Rulebook) -> dict[str, _Field]:
    """By a key that stays the same when another sentence changes. A repeat has its number too."""
    keyed = [(f"{rule.quote.text}\n{rule.as_dict()['formula']}", _Field(rule.quote, rule)) for rule in rulebook.rules]
    keyed += [(quote.text, _Field(quote)) for quote in (*rulebook.set_aside, *(quote for quote, _ in rulebook.unread))]
    fields, counts = {}, Counter[str]()
    for key, field in keyed:
        counts[key] += 1
        fields[key if counts[key] == 1 else f"{key}\n{counts[key]}"] = field
    return fields


def _ids(fields: Mapping[str, _Field], edited: Iterable[str], rulebook: Rulebook) -> dict[str, str]:
    """A new rule has its id even while it is unfinished, so that no other takes that."""
    free = (id for number in count(1) if (id := f"r{number}") not in rulebook.by_id)
    new = {key: next(free) for key in edited if key in fields and not fields[key].rule}
    return new | {key: field.rule.id for key, field in fields.items() if field.rule}


def _edited(
    rulebook: Rulebook, edits: Mapping[str, _Edit], refused: Mapping[str, str], check: Callable[[Rulebook], object]
) -> tuple[Policy, dict[str, str]]:
    """With what is wrong with each edit that is `refused` or could not be made. Its sentence is then unread."""
    errors = {key: "" for key in edits if key not in refused}
    for _ in range(2):  # an edit may need what a later one declares
        for key in list(errors):
            try:
                changed = _with_edit(rulebook, edits[key])
                check(changed)
                rulebook = changed
                del errors[key]
            except InputError as error:
                errors[key] = str(error)
    errors |= refused
    for key in errors:
        field, id, text = edits[key]
        rulebook = as_unread(rulebook, field.shown, id, text)
    return _reviewed(rulebook), errors


def _renumbered(
    edited: Iterable[str], named: Mapping[str, Mapping[str, str]], ids: Mapping[str, str]
) -> dict[str, str]:
    """An error for each edit that names a rule whose id has since passed to another, as the document changed."""
    errors = {}
    for key in edited:
        for id, its_key in named.get(key, {}).items():
            if ids.get(its_key) != id:
                sentence = its_key.partition("\n")[0]
                now = f"is now {ids[its_key]}" if its_key in ids else "has changed or is gone"
                errors[key] = f'{id} was the rule for "{sentence}", which {now}. Name the rule again.'
    return errors


def _with_edit(rulebook: Rulebook, edit: _Edit) -> Rulebook:
    if edit.text.strip():
        return with_rule(rulebook, edit.text, edit.field.quote, edit.id)
    return without_rule(rulebook, edit.field.quote, edit.id)


def _check_that_it_opens(rulebook: Rulebook) -> None:
    try:
        parse_rulebook(rulebook_text(rulebook))
    except InputError as error:
        raise InputError(error.cause, error.detail) from None  # its place is in a file that no one has seen


def _reviewed(rulebook: Rulebook) -> Policy:
    _check_that_it_opens(rulebook)
    policy = Policy(rulebook)
    _ = policy.review
    return policy


def _row(field: _Field, now: Rule | None, rulebook: Rulebook, original: Rulebook) -> dict[str, Any]:
    row: dict[str, Any] = {"formula": field.rule.as_dict()["formula"] if field.rule else ""}
    if not now:
        return row
    new_names = [name for name in rulebook.names_in([now.condition, now.result]) if name not in original.variables]
    return row | {
        "id": now.id,
        "english": rule_in_english(now, rulebook),
        "overrides": now.overrides,
        "caveats": now.caveats,
        "new_names": new_names,
    }


def _unused(key: str, free: Sequence[str], fields: Mapping[str, _Field]) -> dict[str, str]:
    """An edit whose sentence has changed, with the field that is most like its own."""
    unused = {"key": key, "sentence": key.partition("\n")[0]}
    for nearest in get_close_matches(key, free, n=1):
        unused |= {"nearest": nearest, "nearest_sentence": fields[nearest].quote.text}
    return unused


def _variable(name: str, rulebook: Rulebook) -> dict[str, Any]:
    variable = rulebook.variables[name]
    return {
        "name": name,
        "meaning": variable.meaning,
        "sort": str(variable.sort),
        "kind": variable.sort.kind,
        "values": variable.sort.values,
        "list": rulebook.list_of.get(name),
        "is_outcome": name in rulebook.rules_for,
        "question": question_for(variable),
    }


def _in_order(quotes: Iterable[Quote], text: str) -> list[Quote]:
    return sorted(quotes, key=lambda quote: (quote.position, text.find(quote.text)))
