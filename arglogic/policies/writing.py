"""Write a rulebook as an .arg file."""

import re
from collections.abc import Iterator, Mapping, Sequence

from arglogic.logic.language import AND, TOP, TRUTH, normalise, quote, split
from arglogic.policies.parsing import FORMAT_VERSION, HEADINGS, SCOPES
from arglogic.policies.rulebook import Quote, Rule, Rulebook
from arglogic.policies.tables import table_lines

_DIGESTS_A_LINE = 6
_SCOPE_WORDS = {scope: words for words, scope in SCOPES.items()}


def rulebook_text(rulebook: Rulebook, rules: Sequence[Rule] | None = None) -> str:
    """Any `rules` stand in for its own. They may override some that are still to be added to the text."""
    return "\n".join(_lines(rulebook, rulebook.rules if rules is None else rules)).replace("\0", "\ufffd") + "\n"


def _lines(rulebook: Rulebook, rules: Sequence[Rule]) -> Iterator[str]:
    yield from rulebook.comments.get("", ())
    yield f"@policy {FORMAT_VERSION} {_quoted(rulebook.title)}"
    yield from _declarations(rulebook)
    yield from _rules(rules, rulebook.comments)
    yield from _other_sentences(rulebook)
    if rulebook.digests:
        yield f"\n{HEADINGS['sentences']}"
    for start in range(0, len(rulebook.digests), _DIGESTS_A_LINE):
        yield f"@sentences {' '.join(rulebook.digests[start : start + _DIGESTS_A_LINE])}"


def _declarations(rulebook: Rulebook) -> Iterator[str]:
    for heading in "conditions", "outcomes":
        yield f"\n{HEADINGS[heading]}"
        for name, sort, meaning in rulebook.variables.values():
            if (name in rulebook.rules_for) == (heading == "outcomes"):
                declared = f"{name}({rulebook.list_of[name]})" if name in rulebook.list_of else name
                declared += "" if sort == TRUTH else f": {sort}"
                yield from rulebook.comments.get(name, ())
                yield f"{declared} = {_quoted(meaning or name)}"


def _rules(rules: Sequence[Rule], comments: Mapping[str, Sequence[str]]) -> Iterator[str]:
    tables: dict[str, list[Rule]] = {}
    for rule in rules:
        if rule.row:
            tables.setdefault(rule.row.table, []).append(rule)
    for rule in rules:
        if not rule.row:
            conditions = "" if rule.condition == TOP else ", ".join(map(str, split(rule.condition, AND))) + " "
            yield from ("", *comments.get(rule.id, ()), f"{rule.id}: {rule.prefix}{conditions}|- {rule.result}")
            yield from _directives(rule, tables)
        elif rule is tables[rule.row.table][0]:
            yield from ("", *comments.get(rule.row.table, ()), *table_lines(tables[rule.row.table]))
            yield from _directives(rule, tables)


def _other_sentences(rulebook: Rulebook) -> Iterator[str]:
    if rulebook.unread:
        yield f"\n{HEADINGS['unread']}"
    for said, outcomes in rulebook.unread:
        yield from rulebook.comments.get(said.text, ())
        yield f"@unread {_placed(said)}{' bears on ' if outcomes else ''}{', '.join(outcomes)}"
    if rulebook.set_aside:
        yield f"\n{HEADINGS['aside']}"
    for said in rulebook.set_aside:
        yield from rulebook.comments.get(said.text, ())
        yield f"@aside {_placed(said)}"


def _directives(rule: Rule, tables: Mapping[str, Sequence[Rule]]) -> Iterator[str]:
    if rule.quote.text:
        yield f"    @from {_placed(rule.quote)}"
    if rule.overrides:
        overridden = set(rule.overrides)
        whole = [name for name, rows in tables.items() if all(row.id in overridden for row in rows)]
        names = {row.id: name for name in whole for row in tables[name]}
        yield f"    @overrides {', '.join(dict.fromkeys(names.get(id, id) for id in rule.overrides))}"
    if rule.is_open:
        yield "    @open"
    if rule.mark:
        yield f"    @{rule.mark}"
    for text, scope in rule.doubts:
        yield "    " + " ".join(filter(None, ("@caveat", _SCOPE_WORDS[scope], _quoted(text))))


def _quoted(text: str) -> str:
    return quote(normalise(text))


def _placed(said: Quote) -> str:
    return f"{re.sub(r'[^A-Za-z0-9 .]', '', said.place)} {_quoted(said.text)}".strip()
