"""Run the parse table that Lark makes of the grammar.

This accepts what Lark's LALR parser does with its contextual lexer, and a test holds it to that. It is several times as
fast, because a token is just a regular expression's match, and a reduction just a call.

Lark's public interface gives no access to its table, so `_built_table` reads that from its parser's state. That is why
`pyproject.toml` pins Lark's minor version.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from threading import Lock
from typing import Any, NamedTuple, TypeAlias

Token: TypeAlias = re.Match[str]
"""Its `lastgroup` is its terminal."""

STARTS = ["entry", "sequent", "premise_list", "declared_premise", "statement", "conclusion", "definition"]
END = "$END"
_SPECIAL = ("TEXTBOOK_", "DOTTED_")

_building = Lock()


class UnexpectedError(Exception):
    def __init__(self, position: int, expected: frozenset[str]) -> None:
        self.position, self.expected = position, expected


class _Reduction(NamedTuple):
    rule: str
    size: int
    method: str | None
    """None if the rule only passes its one child on."""


class _Table(NamedTuple):
    actions: list[dict[str, int | _Reduction]]
    """For each state, by terminal or by rule: the next state, or a reduction."""
    first_states: dict[str, int]
    last_states: dict[str, int]
    patterns: dict[str, str]
    """The terminals, with those that win first."""
    ignored: str


def text_of(token: Token) -> str:
    return token[token.lastgroup or 0]


def end_of(token: Token) -> int:
    return token.end(token.lastgroup or 0)


def grammar_text() -> str:
    return files(__package__).joinpath("grammar.lark").read_text("utf-8")


def pattern_of(terminal: str) -> str:
    return _table().patterns[terminal]


def run(text: str, start: str, builder: object, notation: str) -> Any:
    """What the builder makes of the text. `notation` is the prefix of the special terminals that count, or nothing."""
    table = _table()
    actions: list[dict[Any, Any]] = table.actions
    scanners = _scanners(notation)
    states = [state := table.first_states[start]]
    values: list[Any] = []
    position, length, last = len(text) - len(text.lstrip()), len(text), table.last_states[start]
    while True:
        token = (scanners[state] or _add_scanner(state, notation))(text, position)
        terminal = token.lastgroup if token else END if position == length else None
        action = actions[state].get(terminal)
        while type(action) is _Reduction:
            rule, size, method = action
            if method:
                values[-size:] = [getattr(builder, method)(*values[-size:])]
                if size > 1:
                    del states[1 - size :]
            states[-1] = state = actions[states[-2]][rule]
            if state == last and terminal == END:
                return values[0]
            action = actions[state].get(terminal)
        if action is None:
            raise UnexpectedError(position, frozenset(_expected(states)))
        states.append(state := action)
        values.append(token)
        position = token.end()  # type: ignore[union-attr]


def token_at(text: str, position: int) -> Token | None:
    """By any terminal of a formula, for a message."""
    terminals = (
        name
        for name in _table().patterns
        if not name.startswith((*_SPECIAL, "LABEL", "LINE", "UNIT", "MORE", "EACH", "RUNS_ON", "SPAN"))
    )
    return _scanner(tuple(terminals))(text, position)


def _expected(states: list[int]) -> Iterator[str]:
    """LALR merges what may follow a rule in all its places, so each terminal is tried against the whole stack."""
    actions, _, last_states, _, _ = _table()
    for terminal, action in actions[states[-1]].items():
        depth, state = len(states), states[-1]
        while isinstance(action, _Reduction):
            depth -= action.size - 1
            following = actions[states[depth - 2]][action.rule]
            assert isinstance(following, int)
            state = following
            action = 0 if terminal == END and state in last_states.values() else actions[state].get(terminal, -1)
        if action >= 0:
            yield terminal


@cache
def _scanners(notation: str) -> list[Callable[[str, int], Token | None] | None]:
    """For each state. Each is compiled when it is first needed, as a short text needs few."""
    return [None] * len(_table().actions)


def _add_scanner(state: int, notation: str) -> Callable[[str, int], Token | None]:
    table = _table()
    terminals = tuple(
        name
        for name in table.patterns
        if name in table.actions[state] and (not name.startswith(_SPECIAL) or (notation and name.startswith(notation)))
    )
    _scanners(notation)[state] = scanner = _scanner(terminals)
    return scanner


@cache
def _scanner(terminals: tuple[str, ...]) -> Callable[[str, int], Token | None]:
    table = _table()
    choices = "|".join(f"(?P<{name}>{table.patterns[name]})" for name in terminals) or "(?!)"
    return re.compile(f"(?:{choices})(?:{table.ignored})*").match


def _table() -> _Table:
    """Lark numbers the states anew each time, and `cache` alone lets two threads make a table each."""
    with _building:
        return _built_table()


@cache
def _built_table() -> _Table:
    from lark import Lark
    from lark.lexer import Lexer
    from lark.parsers.lalr_analysis import Shift

    class NoLexer(Lexer):
        """Keeps Lark from compiling every terminal."""

        def __init__(self, _: object) -> None:
            pass

        def lex(self, *_: object) -> Iterator[Any]:
            raise NotImplementedError

    lark = Lark(grammar_text(), parser="lalr", lexer=NoLexer, start=STARTS)
    found = lark.parse_interactive("", STARTS[0]).parser_state.parse_conf.parse_table
    actions = [
        {
            str(symbol): to if kind is Shift else _Reduction(str(to.origin.name), len(to.expansion), to.alias)
            for symbol, (kind, to) in found.states[state].items()
        }
        for state in range(len(found.states))
    ]
    by_priority = sorted(lark.terminals, key=lambda terminal: -terminal.priority)
    patterns = {str(terminal.name): terminal.pattern.to_regexp() for terminal in by_priority}
    return _Table(actions, found.start_states, found.end_states, patterns, patterns.pop(lark.ignore_tokens[0]))
