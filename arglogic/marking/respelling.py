"""Put a student's formulas in the grammar's spellings.

One sign may be several things: `V` is "or" or a predicate, and `Ex` is "some x" or "x is E". The key's symbols and the
sign's place rule most of them out, and each way that is left gives a text.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from arglogic.errors import LimitError
from arglogic.logic.language import AND, IFF, IMPLIES, NOT, OR, XOR, Symbol
from arglogic.logic.syntax import pattern_of_signs
from arglogic.marking.letters import pattern_for

_MOST_STEPS = 30_000
_MOST_TEXTS = 24

# Beside the usual signs, those that students make do with. "And", "or" and "not" may run into a letter.
_CONNECTIVES = {
    " <-> ": rf"{pattern_of_signs(IFF)}|<[-=]*>|==?(?![=>])|(?i:iff\b)|\\[lL]ongleftrightarrow",
    " -> ": rf"(?!\\eiff){pattern_of_signs(IMPLIES)}|[-=]*>|(?i:implies\b)|\\[lL]ongrightarrow",
    " & ": rf"{pattern_of_signs(AND)}|[*.^]|(?i:and)",
    " xor ": rf"{pattern_of_signs(XOR)}|⊻|(?i:xor\b)",
    " | ": rf"{pattern_of_signs(OR)}(?![-=](?:\s|$))|[vV]|(?i:or)",
}
_NOT = rf"{pattern_of_signs(NOT)}|[!−]|-(?!--+\s)|(?i:not)"
_CONSTANTS = {"⊥": r"[⊥#]|_\|_|(?i:false\b)|\\bot|\\ered", "⊤": r"⊤|(?i:true\b)|\\top"}
_LETTER = r"[A-Za-z](?:_?[0-9]+)?"
_QUANTIFIERS = {
    "∀": rf"(?:∀|\\forall|(?i:for ?all|all)\b)\s*({_LETTER})|[A@V]\s?([s-zX-Z](?:_?[0-9]+)?)",
    "∃": rf"(?:[∃ƎЭ]|\\exists|(?i:exists|some)\b)\s*({_LETTER})|[E3V]\s?([s-zX-Z](?:_?[0-9]+)?)",
    "∃!": rf"(?:[∃ƎЭ]|\\exists) ?!\s*({_LETTER})|E!\s?([s-z](?:_?[0-9]+)?)",
}
_RELATIONS = {" != ": r"!=|≠|<>|/=|\\neq?", " = ": r"==?(?![=>])"}
_TURNSTILE = (
    r"\|[-=]|[⊢⊨∴]|/\s*∴|/?:\.|\.:|//?(?=\s)|[-_=]{3,}(?=\s)|\\(?:vdash|models|therefore|entails|proves)"
    r"|(?i:(?:therefore|so|thus|hence)\b[,:]?|(?:c|conc|conclusion)\s*[:)]|(?-i:C)\.(?=\s+\S))"
)
_LABEL = r"(?i:\(?(?:p|pr|premise\s?)?[0-9]{1,2}\s?[.):]|(?:p|premises?):)"
_SPACE = r"(?:\s|\\[,;: ]|\\(?:left|right|quad)(?![A-Za-z]))*"
_CLOSING = {"(": ")", "[": "]", "{": "}"}


class _State(NamedTuple):
    position: int = 0
    written: str = ""
    wants_operand: bool = True
    depth: int = 0
    variables: frozenset[str] = frozenset()
    unused: frozenset[str] = frozenset()
    """The variables of quantifiers that are typed as letters, until they occur. In `A v B`, "A v" is none."""


def respellings(text: str, vocabulary: Sequence[Symbol], others: str = "") -> list[str]:
    """Each is formulas with ", " or " |- " between them. `others` allows other "names", or other "symbols" too."""
    respeller = _Respeller(text, vocabulary, others)
    found: dict[str, None] = {}
    waiting, seen = [_State()], set[_State]()
    while waiting:
        state = waiting.pop()
        if state in seen:
            continue
        seen.add(state)
        if len(seen) > _MOST_STEPS or len(found) > _MOST_TEXTS:
            raise LimitError("it can be read in too many ways")
        if not (state.wants_operand or state.depth or state.unused or text[state.position :].strip(" \t\n.,;?")):
            found[state.written] = None
        waiting += respeller.operands(state) if state.wants_operand else respeller.links(state)
    return list(found)


class _Respeller:
    def __init__(self, text: str, vocabulary: Sequence[Symbol], others: str) -> None:
        self._text, self._others = text, others
        self._symbols = {symbol: pattern_for(symbol, vocabulary) for symbol in vocabulary}

    def _at(self, pattern: str, position: int) -> re.Match[str] | None:
        return _after_space(pattern).match(self._text, position)

    def links(self, state: _State) -> Iterator[_State]:
        """What may come after an operand."""
        for sign, pattern in _CONNECTIVES.items():
            if found := self._at(pattern, state.position):
                yield state._replace(position=found.end(), written=state.written + sign, wants_operand=True)
        if state.depth and (found := self._at(r"[)\]}]", state.position)):
            yield state._replace(position=found.end(), written=f"{state.written})", depth=state.depth - 1)
        if state.depth or state.unused or "|-" in state.written:
            return
        between = rf"[ \t]*(?:[,;]|\.?[ \t]*\n|\.(?=\s)|(?=\s(?:{_LABEL}|{_TURNSTILE}))|(?={_TURNSTILE}))"
        if found := re.compile(between).match(self._text, state.position):
            yield _State(found.end(), f"{state.written}, ")

    def operands(self, state: _State) -> Iterator[_State]:
        """What may start one."""
        position, written = state.position, state.written
        if not written or written.endswith((", ", "|- ")):
            if found := self._at(_LABEL, position):
                yield state._replace(position=found.end())
            if found := self._at(_TURNSTILE, position):
                yield state._replace(
                    position=found.end(), written=written.removesuffix(", ").removesuffix(" |- ") + " |- "
                )
        if found := self._at(_NOT, position):
            yield state._replace(position=found.end(), written=f"{written}~")
        if found := self._at(r"[(\[{]", position):
            yield state._replace(position=found.end(), written=f"{written}(", depth=state.depth + 1)
        for end, sign, variables in self._quantifiers(position):
            prefix = "".join(f"{sign}{variable} " for variable in variables)
            bound = state._replace(position=end, written=written + prefix, variables=state.variables.union(variables))
            if re.match(r"[\s(]*(?!(?i:all|exists)\b)[AEV]", self._text[position:end]):
                bound = bound._replace(unused=state.unused.union(variables))
            yield bound
            is_predication = re.fullmatch(r"\s*[AE]\w+", self._text[position:end])  # in `Ax . Bx`, the dot is "and"
            if not is_predication and (dot := self._at(r"[.:]", end)):
                yield bound._replace(position=dot.end(), written=f"{bound.written.rstrip()}. ")
        for end, atom in self._atoms(position, state.variables):
            unused = state.unused.difference(re.findall(r"[( ](\w+)", atom))
            yield state._replace(position=end, written=written + atom, wants_operand=False, unused=unused)

    def _quantifiers(self, position: int) -> Iterator[tuple[int, str, list[str]]]:
        if found := self._at(r"\(\s*([u-z])\s*\)", position):
            yield found.end(), "∀", [found[1]]
        for sign, pattern in _QUANTIFIERS.items():
            for found in filter(None, (self._at(pattern, position), self._at(rf"\(\s*(?:{pattern})\s*\)", position))):
                end, variables = found.end(), [_as_variable(found[1] or found[2])]
                yield end, sign, variables
                if variables[0][1:] == "3":  # in `Ax3y`, it is the next quantifier
                    yield end - 1, sign, [variables[0][0]]
                if len(found[0].split()) > 1 and (comma := self._at(",", end)):  # as in "for all x, …"
                    yield comma.end(), sign, variables
                while more := self._at(r",?\s*([w-z])", end):
                    end, variables = more.end(), [*variables, more[1]]
                    yield end, sign, variables

    def _atoms(self, position: int, variables: frozenset[str]) -> Iterator[tuple[int, str]]:
        for sign, pattern in _CONSTANTS.items():
            if found := self._at(pattern, position):
                yield found.end(), sign
        for symbol, pattern in self._symbols.items():
            if symbol.is_predicate and (found := self._at(pattern, position)):
                yield from self._applied(symbol.name, symbol.arity, found.end(), variables)
        for end, name in self._other_names(position) if self._others == "symbols" else ():
            for arity in range(5):
                yield from self._applied(
                    name, arity, end, variables, may_run_in=len(name.rstrip("_0123456789")) == 1 and name.isupper()
                )
        for middle, left in self._terms(position, variables):
            for symbol, pattern in self._symbols.items():  # as in `xLy`
                if symbol.is_predicate and symbol.arity == 2 and (found := self._at(pattern, middle)):
                    yield from (
                        (end, f"{symbol.name}({left}, {right})") for end, right in self._terms(found.end(), variables)
                    )
            for sign, pattern in _RELATIONS.items():
                if found := self._at(pattern, middle):
                    yield from ((end, f"({left}{sign}{right})") for end, right in self._terms(found.end(), variables))

    def _applied(
        self, name: str, arity: int, position: int, variables: frozenset[str], may_run_in: bool = True
    ) -> Iterator[tuple[int, str]]:
        """With its arguments in brackets, or run together."""
        if not arity:
            yield position, name if name[0] == '"' else f'"{name}"'
            return
        opening = self._at(r"[(\[]", position)
        if not (opening or may_run_in):
            return
        ends: list[tuple[int, list[str]]] = [(opening.end() if opening else position, [])]
        for _ in range(arity):
            longer = []
            for start, terms in ends:
                comma = self._at(",", start) if terms else None
                for end, term in self._terms(comma.end() if comma else start, variables):
                    if opening or "\n" not in self._text[start:end]:
                        longer.append((end, [*terms, term]))
            ends = longer[:_MOST_TEXTS]
        for end, terms in ends:
            if closing := re.compile(r"\s*[)\]]" if opening else "").match(self._text, end):
                yield closing.end(), f"{name}({', '.join(terms)})"

    def _terms(self, position: int, variables: frozenset[str]) -> Iterator[tuple[int, str]]:
        letter = self._at(f"({_LETTER})", position)
        if letter and _as_variable(letter[1]) in variables:
            yield letter.end(), _as_variable(letter[1])
        for symbol, pattern in self._symbols.items():
            if not symbol.is_predicate and (found := self._at(pattern, position)):
                if symbol.arity:
                    yield from self._applied(symbol.name, symbol.arity, found.end(), variables, may_run_in=False)
                elif symbol.name not in variables:
                    yield found.end(), symbol.name
        for end, name in self._other_names(position) if self._others else ():
            is_known = name in variables or any(
                re.fullmatch(p, name) for s, p in self._symbols.items() if not s.is_predicate
            )
            is_word = len(name.rstrip("_0123456789")) > 1
            if (
                not is_known
                and name[0].islower()
                and (not is_word or self._text[position - 1 : position] in ("(", ","))
            ):
                yield end, name

    def _other_names(self, position: int) -> Iterator[tuple[int, str]]:
        """A letter, or a whole word that is no keyword."""
        letter = self._at(r"([^\W\d_](?:_?[0-9]+)?)", position)
        word = self._at(r"(?<!\w)(?!(?i:not|(?:and|x?or|iff|true|false|implies|therefore)\b))([^\W\d]\w*)", position)
        yield from dict.fromkeys((found.end(), found[1]) for found in (letter, word) if found)


@lru_cache(maxsize=1 << 12)
def _after_space(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{_SPACE}(?:{pattern})")


def _as_variable(letter: str) -> str:
    return letter.lower().replace("_", "")
