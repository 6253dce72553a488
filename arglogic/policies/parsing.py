"""Read a rulebook from an .arg file: variables, then rules as sequents or tables, each with lines that start with @."""

import re
from collections.abc import Sequence
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.logic.language import (
    AND,
    TRUTH,
    Expanded,
    Symbol,
    as_written,
    connect,
    unquote,
    without_sorts,
)
from arglogic.logic.syntax import Text, parse_definition, parse_texts
from arglogic.policies.rulebook import Doubt, Quote, Rule, Rulebook, Unread, Variable, check_rule_count
from arglogic.policies.tables import QUOTED, Lines, is_table, is_table_head, table_rules
from arglogic.policies.unrolling import unrolled

FORMAT_VERSION = 2  # 2 added lists, ranges, tables, rounding, times, @vetted, @changed, @sentences, @caveat if
SCOPES = {"": None, "if applied": True, "if not applied": False}
"""What may follow @caveat."""
HEADINGS = {
    "conditions": "# Conditions, which a case supplies",
    "outcomes": "# Outcomes, which rules conclude",
    "unread": "# Unread. Write the rule for each, and then delete its line.",
    "aside": "# Set aside, as stating no rule.",
    "sentences": "# Digests of the document's sentences, by which --against finds those that have changed.",
}
"""The comments that are no person's."""
FIRST_LINE = re.compile(r"(?:\s*#.*\n)*\s*@policy\b")

_UNDER_A_RULE = "from", "overrides", "open", "caveat", "vetted", "changed"
_COMMENT = re.compile(rf"({QUOTED})|#.*")
_DIRECTIVE = re.compile(
    rf'@(?P<word>\w+)\s*(?P<before>[^"]*?)\s*(?P<text>{QUOTED})?\s*(?:bears on (?P<outcomes>[\w, ]*))?'
)


def parse_rulebook(text: str) -> Rulebook:
    """Raises `InputError` with the line."""
    entries = _entries(text)
    check_rule_count(sum(len(lines) - 2 if is_table(lines) else _is_rule(lines) for lines in entries))
    contents = _Contents(_declared([lines for lines in entries if _is_definition(lines)]))
    for lines in entries:
        if not _is_definition(lines):
            contents.add(lines)
    try:
        rulebook = replace(contents.rulebook(), comments=_comments(text, entries))
        for length in 1, 2:  # a rule may go wrong only for a member that it does not name
            unrolled(rulebook, dict.fromkeys(rulebook.open_lists, length))
    except InputError as error:
        id = error.place.partition(", ")[0]
        raise error.at(f"line {contents.lines[id]}" if id in contents.lines else "") from None
    return rulebook


def _entries(text: str) -> list[Lines]:
    """An indented line goes on with the one above, unless it starts with @. So does a table's row."""
    found: list[list[tuple[int, str]]] = []
    for number, line in enumerate(text.replace("\N{NO-BREAK SPACE}", " ").split("\n"), 1):
        code = _COMMENT.sub(r"\1", _with_plain_quotes(line)).strip()
        first = found[-1][0][1] if found else "@"
        goes_on = line[:1].isspace() or (code.startswith("|") and is_table_head(first))
        if code and goes_on and code[0] != "@" and first[0] != "@":
            found[-1].append((number, code))
        elif code:
            found.append([(number, code)])
    return list(found)


def _with_plain_quotes(line: str) -> str:
    return line if '"' in line else line.replace("“", '"').replace("”", '"')


def _comments(text: str, entries: Sequence[Lines]) -> dict[str, tuple[str, ...]]:
    """Each belongs to the entry on its line or, if it stands alone, to the next one. Any others go under ""."""
    owners: dict[int, str] = {}
    owner = ""
    for lines in entries:
        first = lines[0][1]
        directive = _DIRECTIVE.fullmatch(first)
        if not directive:
            owner = re.split(r"[\s:=(]", first)[0]
        elif directive["word"] not in _UNDER_A_RULE:
            owner = unquote(directive["text"] or '""') if directive["word"] in ("unread", "aside") else ""
        owners |= {number: owner for number, _ in lines}
    comments: dict[str, tuple[str, ...]] = {}
    owner = ""
    for number, line in reversed(list(enumerate(text.split("\n"), 1))):
        owner = owners.get(number, owner)
        for found in _COMMENT.finditer(_with_plain_quotes(line)):
            if not found[1] and (comment := found[0].strip()) not in HEADINGS.values():
                comments[owner] = (comment, *comments.get(owner, ()))
    return comments


def _joined(lines: Lines) -> str:
    return "\n".join(text for _, text in lines)


def _is_rule(lines: Lines) -> bool:
    return lines[0][1][0] != "@" and bool(re.search(r"\|-|⊢", re.sub(QUOTED, "", _joined(lines))))


def _is_definition(lines: Lines) -> bool:
    return not (lines[0][1][0] == "@" or _is_rule(lines) or is_table(lines))


def _declared(definitions: Sequence[Lines], earlier: Rulebook | None = None) -> Rulebook:
    """With the variables, and no rules yet. Those of an earlier rulebook may be declared anew."""
    variables = dict(earlier.variables) if earlier else {}
    list_of = dict(earlier.list_of) if earlier else {}
    places: dict[str, str] = {}
    for lines in definitions:
        key, meaning, declaration, _ = parse_definition(Text(_joined(lines), "definition", line=lines[0][0]))
        of_list = re.fullmatch(r"(\w+)\((\w+)\)", key)
        name = of_list[1] if of_list else key
        is_declared_twice = name in places
        places[name] = f"line {lines[0][0]}"
        if is_declared_twice or not name.isidentifier():
            raise InputError(f"{name} is declared twice, or is not one word", place=places[name])
        variables[name] = Variable(name, declaration.sort if declaration else TRUTH, meaning)
        if of_list:
            list_of[name] = of_list[2]
    lists = [name for name, sort, _ in variables.values() if sort.kind == "list"]
    for name, list_name in list_of.items():
        if list_name not in lists or name in lists:
            cause = f"{list_name} is no list" if list_name not in lists else "a list cannot be within a list"
            raise InputError(
                cause, f"Declare `{list_name}: list`, and `{name}({list_name})` as a value.", places.get(name, "")
            )
    for name in variables:
        if any(re.match(rf"{list_name}_[0-9]", name) for list_name in lists):
            raise InputError(f"{name} is named as a member of a list is", "Rename it.", places.get(name, ""))
    return Rulebook(variables, (), list_of=list_of)


def _read_rule(text: Text, rulebook: Rulebook) -> Rule:
    """Its id is its label, or empty. `rulebook` has the variables."""
    words = set(re.findall(r"\w+", text.text))
    symbols = (Symbol(word, int(word in rulebook.list_of), False) for word in sorted(words))
    named = {symbol: rulebook.declarations[symbol] for symbol in symbols if symbol in rulebook.declarations}
    declarations = rulebook.ranges | named
    parsed = parse_texts([text], declarations=declarations, is_rule=True)
    *conditions, result = (without_sorts(as_written(formula)) for formula in parsed.formulas)
    has_ranges = bool(parsed.each) or any(isinstance(formula, Expanded) for formula in parsed.formulas)
    has_ranges = has_ranges or not words.isdisjoint(rulebook.list_of)
    return Rule(parsed.label or "", connect(AND, conditions), result, each=parsed.each, has_ranges=has_ranges)


def parse_one_rule(text: str, rulebook: Rulebook) -> tuple[Rule, Rulebook]:
    """A rule that needs no id, with any declarations and its lines that start with @. Raises `InputError`.

    With it comes a rulebook that has only variables: those of the one given, and those that the text declares.
    """
    entries = _entries(text)
    declared = _declared([lines for lines in entries if _is_definition(lines) and len(entries) > 1], rulebook)
    rules = [_joined(lines) for lines in entries if _is_rule(lines)]
    if len(rules) != 1:
        raise InputError("one rule is needed here", "Write it as condition |- result.")
    has_each = re.match(r"each\s+\w+\s+in\b", rules[0])
    rule = _read_rule(Text(f"r: {rules[0]}", "entry") if has_each else Text(rules[0], "sequent"), declared)
    for directive in (lines[0][1] for lines in entries if lines[0][1][0] == "@"):
        found = _DIRECTIVE.fullmatch(directive)
        if not found or found["word"] not in ("overrides", "open"):
            raise InputError(f"{directive!r:.40} is not known here", "There can be @overrides and @open.")
        rule = _described(rule, found["word"], Quote("", found["before"]))
    return rule, declared


class _Contents:
    def __init__(self, declared: Rulebook) -> None:
        self._declared = declared
        self._title = ""
        self._entries: list[list[Rule]] = []
        """Each is a rule, or the rows of a table."""
        self._unread: list[Unread] = []
        self._set_aside: list[Quote] = []
        self._digests: list[str] = []
        self.lines: dict[str, int] = {}

    def add(self, lines: Lines) -> None:
        line, first = lines[0]
        if first[0] == "@":
            try:
                self._add_directive(first)
            except InputError as error:
                raise error.at(f"line {line}") from None
            return
        if is_table(lines):
            rules = list(
                table_rules(lines, self._declared, lambda text: _read_rule(Text(text, "entry"), self._declared))
            )
        else:
            rules = [(line, _read_rule(Text(_joined(lines), "entry", line=line), self._declared))]
        if not rules[0][1].id:
            raise InputError("a rule needs an id", "Write it as `r1: condition |- result`.", f"line {line}")
        self._entries.append([rule for _, rule in rules])
        self.lines |= {rule.id: own_line for own_line, rule in rules}

    def _add_directive(self, entry: str) -> None:
        if not (found := _DIRECTIVE.fullmatch(entry)):
            raise InputError("a quotation is not closed, or something follows it")
        word, said = found["word"], Quote(unquote(found["text"] or '""'), found["before"])
        if word == "policy":
            if found["before"] not in map(str, range(1, FORMAT_VERSION + 1)):
                raise InputError(f"rulebook format {found['before']!r:.20} needs a newer arglogic")
            self._title = said.text
        elif word == "unread":
            self._unread.append(Unread(said, tuple(re.findall(r"\w+", found["outcomes"] or ""))))
        elif word == "sentences":
            self._digests += said.place.split()
        elif word == "aside":
            self._set_aside.append(said)
        elif word in _UNDER_A_RULE and self._entries:
            self._entries[-1] = [_described(rule, word, said) for rule in self._entries[-1]]
        elif word != "checksum":  # a stored rulebook may have one, and it means nothing
            advice = "Under a rule there can be @from, @overrides, @open, @caveat, @vetted and @changed."
            advice += " Anywhere there can be @unread and @aside."
            raise InputError(f"@{word} is not known here", advice)

    def rulebook(self) -> Rulebook:
        """To override a table is to override each of its rows."""
        rows = {rules[0].row.table: [rule.id for rule in rules] for rules in self._entries if rules[0].row}
        rules = []
        for entry in self._entries:
            if entry[0].id in rows:
                raise InputError("a rule and a table have this id", place=entry[0].id)
            overrides = tuple(id for name in entry[0].overrides for id in rows.get(name, [name]))
            rules += [rule._replace(overrides=overrides) for rule in entry]
        unread, set_aside = tuple(self._unread), tuple(self._set_aside)
        described = replace(self._declared, title=self._title, digests=tuple(self._digests))
        return replace(described, rules=tuple(rules), unread=unread, set_aside=set_aside)


def _described(rule: Rule, word: str, said: Quote) -> Rule:
    if word == "from":
        return rule._replace(quote=said)
    if word == "overrides":
        return rule._replace(overrides=(*rule.overrides, *re.findall(r"[^\s,]+", said.place)))
    if word in ("vetted", "changed"):
        if rule.mark not in ("", word) or said != Quote():
            raise InputError("a rule has either @vetted or @changed, alone on its line", "Give a reason after #.")
        return rule._replace(mark="vetted" if word == "vetted" else "changed")
    if word == "open":
        return rule._replace(is_open=True)
    return rule._replace(doubts=(*rule.doubts, Doubt(said.text, SCOPES.get(said.place))))
