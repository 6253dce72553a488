"""A rulebook as an .arg file: variables, then rules as sequents, each with lines that start with @."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from arglogic.errors import InputError
from arglogic.logic.language import (
    AND,
    TOP,
    TRUTH,
    Sort,
    Symbol,
    connect,
    normalise,
    quote,
    split,
    unquote,
    without_sorts,
)
from arglogic.logic.syntax import Text, parse_definition, parse_texts
from arglogic.policies import Quote, Rule, Rulebook, Unread, Variable, check_rule_count

FORMAT_VERSION = 1
FIRST_LINE = re.compile(r"(?:\s*#.*\n)*\s*@policy\b")

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_COMMENT = re.compile(rf"({_QUOTED})|#.*")
_DIRECTIVE = re.compile(
    rf'@(?P<word>\w+)\s*(?P<before>[^"]*?)\s*(?P<text>{_QUOTED})?\s*(?:bears on (?P<outcomes>[\w, ]*))?'
)


def parse_rulebook(text: str) -> Rulebook:
    """Raises `InputError` with the line."""
    entries = list(_entries(text))
    check_rule_count(sum(entry[0] != "@" and _is_rule(entry) for _, entry in entries))
    variables: dict[str, Variable] = {}
    for line, entry in entries:
        if entry[0] != "@" and not _is_rule(entry):
            name, meaning, declaration, _ = parse_definition(Text(entry, "definition", line=line))
            if name in variables or not name.isidentifier():
                raise InputError(f"{name} is declared twice, or is not one word", place=f"line {line}")
            variables[name] = Variable(name, declaration.sort if declaration else TRUTH, meaning)
    sorts = {Symbol(name, 0, False): sort for name, sort, _ in variables.values() if sort != TRUTH}
    found = _Contents()
    for line, entry in entries:
        if entry[0] == "@":
            try:
                found.add_directive(entry)
            except InputError as error:
                raise error.at(f"line {line}") from None
        elif _is_rule(entry):
            found.rules.append(_rule(entry, line, sorts))
            found.lines[found.rules[-1].id] = line
    try:
        return Rulebook(variables, tuple(found.rules), tuple(found.unread), tuple(found.set_aside), found.title)
    except InputError as error:
        raise error.at(f"line {found.lines[error.place]}" if error.place in found.lines else "") from None


def _entries(text: str) -> list[tuple[int, str]]:
    """An indented line goes on with the one above, unless it starts with @."""
    found: list[tuple[int, list[str]]] = []
    for number, line in enumerate(text.split("\n"), 1):
        code = _COMMENT.sub(r"\1", line.replace("“", '"').replace("”", '"') if '"' not in line else line).strip()
        if code and line[0].isspace() and code[0] != "@" and found and found[-1][1][0][0] != "@":
            found[-1][1].append(code)
        elif code:
            found.append((number, [code]))
    return [(number, "\n".join(lines)) for number, lines in found]


def _is_rule(entry: str) -> bool:
    return bool(re.search(r"\|-|⊢", re.sub(_QUOTED, "", entry)))


def _rule(entry: str, line: int, sorts: dict[Symbol, Sort]) -> Rule:
    named = {symbol: sorts[symbol] for word in re.findall(r"\w+", entry) if (symbol := Symbol(word, 0, False)) in sorts}
    parsed = parse_texts([Text(entry, "entry", line=line)], declarations=named)
    *conditions, result = map(without_sorts, parsed.formulas)
    if not parsed.label:
        raise InputError("a rule needs an id", "Write it as `r1: condition |- result`.", f"line {line}")
    return Rule(parsed.label, connect(AND, conditions), result)


def with_rule(rulebook: Rulebook, text: str, quote: Quote, id: str | None) -> tuple[Rulebook, str]:
    """In place of the rule with this id or, with none, for an unread sentence, which may add yes-or-no names."""
    ids = {rule.id for rule in rulebook.rules}
    new_id = id or next(name for number in count(1) if (name := f"r{number}") not in ids)
    sorts = {Symbol(name, 0, False): sort for name, sort, _ in rulebook.variables.values() if sort != TRUTH}
    *conditions, result = map(without_sorts, parse_texts([Text(text, "sequent")], declarations=sorts).formulas)
    rule = Rule(new_id, connect(AND, conditions), result, quote)
    if id:
        edited = (
            each._replace(condition=rule.condition, result=result, doubts=()) if each.id == id else each
            for each in rulebook.rules
        )
        return replace(rulebook, rules=tuple(edited)), id
    named = {
        name: Variable(name, TRUTH, name.replace("_", " "))
        for name in (*rule.condition.atoms, *result.atoms)
        if name.isidentifier()
    }
    variables = {**rulebook.variables, **{name: each for name, each in named.items() if name not in rulebook.variables}}
    unread = tuple(each for each in rulebook.unread if each.quote != quote)
    return replace(rulebook, variables=variables, rules=(*rulebook.rules, rule), unread=unread), new_id


class _Contents:
    def __init__(self) -> None:
        self.title = ""
        self.rules: list[Rule] = []
        self.unread: list[Unread] = []
        self.set_aside: list[Quote] = []
        self.lines: dict[str, int] = {}

    def add_directive(self, entry: str) -> None:
        if not (found := _DIRECTIVE.fullmatch(entry)):
            raise InputError("a quotation is not closed, or something follows it")
        word, said = found["word"], Quote(unquote(found["text"] or '""'), found["before"])
        if word == "policy":
            if found["before"] != str(FORMAT_VERSION):
                raise InputError(f"rulebook format {found['before']!r:.20} needs a newer arglogic")
            self.title = said.text
        elif word == "unread":
            self.unread.append(Unread(said, tuple(re.findall(r"\w+", found["outcomes"] or ""))))
        elif word == "aside":
            self.set_aside.append(said)
        elif word in ("from", "overrides", "open", "caveat") and self.rules:
            self.rules[-1] = _described(self.rules[-1], word, said)
        elif word != "checksum":  # a stored rulebook may have one, and it means nothing
            advice = "Under a rule there can be @from, @overrides, @open and @caveat, and anywhere @unread and @aside."
            raise InputError(f"@{word} is not known here", advice)


def _described(rule: Rule, word: str, said: Quote) -> Rule:
    if word == "from":
        return rule._replace(quote=said)
    if word == "overrides":
        return rule._replace(overrides=(*rule.overrides, *re.findall(r"[^\s,]+", said.place)))
    return rule._replace(is_open=True) if word == "open" else rule._replace(doubts=(*rule.doubts, said.text))


def rulebook_text(rulebook: Rulebook) -> str:
    return "\n".join(_lines(rulebook)).replace("\0", "\ufffd") + "\n"


def _lines(rulebook: Rulebook) -> Iterator[str]:
    yield f"@policy {FORMAT_VERSION} {_quoted(rulebook.title)}"
    for heading, are_outcomes in (
        ("Conditions, which a case supplies", False),
        ("Outcomes, which rules conclude", True),
    ):
        yield f"\n# {heading}"
        for name, sort, meaning in rulebook.variables.values():
            if (name in rulebook.rules_for) == are_outcomes:
                declared = name if sort == TRUTH else f"{name}: {sort}"
                yield f"{declared} = {_quoted(meaning or name)}"
    for rule in rulebook.rules:
        conditions = "" if rule.condition == TOP else ", ".join(map(str, split(rule.condition, AND))) + " "
        yield f"\n{rule.id}: {conditions}|- {rule.result}"
        yield from [f"    @from {_placed(rule.quote)}"] if rule.quote.text else ()
        yield from [f"    @overrides {', '.join(rule.overrides)}"] if rule.overrides else ()
        yield from ["    @open"] if rule.is_open else ()
        yield from (f"    @caveat {_quoted(doubt)}" for doubt in rule.doubts)
    if rulebook.unread:
        yield "\n# Unread. Write the rule for each, and then delete its line."
    for said, outcomes in rulebook.unread:
        yield f"@unread {_placed(said)}{' bears on ' if outcomes else ''}{', '.join(outcomes)}"
    if rulebook.set_aside:
        yield "\n# Set aside, as stating no rule."
    yield from (f"@aside {_placed(said)}" for said in rulebook.set_aside)


def _quoted(text: str) -> str:
    return quote(normalise(text))


def _placed(said: Quote) -> str:
    return f"{re.sub(r'[^A-Za-z0-9 .]', '', said.place)} {_quoted(said.text)}".strip()
