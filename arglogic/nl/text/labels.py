"""What stands around a statement in written reasoning: its number or label, and the lines that it cites."""

import re
from collections.abc import Container
from typing import Literal, NamedTuple, TypeAlias

from arglogic.nl.text.cleaning import Span

Role: TypeAlias = Literal[
    "",
    "premise",
    "step",
    "conclusion",
    "answer",
    "question",
    "situation",
    "supposition",
    "heading",
    "title",
    "introduction",
    "table",
]


class Reference(NamedTuple):
    """A line's label, such as "premise 2". The family is empty for a bare number."""

    family: str
    number: int


_FAMILY = r"premise|step|line|statement|fact|rule|given|clue|condition|p"
_ROLES: dict[Role, str] = {
    "conclusion": r"(?:final |main )?conclusions?|claim|c|result|summary",
    "answer": r"(?:the )?(?:final |short )?answer|verdict|decision",
    "question": r"question|q|query",
    "supposition": r"assumption|hypothesis",
    "premise": r"(?:major |minor |first |second |third |fourth |last )?premises?|facts?|rules?|givens?|context|policy"
    r"|p|(?:given|known) (?:facts|information)",
    "step": r"steps?|reasoning|solution|proof|analysis|explanation|deduction|derivation|step.by.step \w+",
}
_ROLE = "|".join(f"(?P<{role}>{words})" for role, words in _ROLES.items())
# Only what cannot be part of a statement: "P." may be one, and the dash of "- 5 degrees" a sign.
_BULLET = r"[*+•◦▪‣·]|[-–—](?!\s+[0-9]+\b[^=]{0,12}$)"
LABEL = re.compile(
    rf"""(?:(?P<bullet>{_BULLET})\s+)?
    (?: (?P<family>{_FAMILY}|c|conclusion)\ ?\#?(?P<numbered>[0-9]{{1,3}})
        (?:(?:[.):]|\ [-–—])\s+ | (?:(?<=step\ [0-9])|(?<=step\ [0-9]{{2}}))\Z)
      | \((?P<inner>[pc])(?P<bracketed>[0-9]{{1,2}})\)\s+
      | \(?(?P<number>[0-9]{{1,3}})[.):]\s+
      | (?P<letter>\(?(?:[a-h]|[ivx]{{1,4}})\)|(?-i:[a-h])\.(?=\ (?-i:[A-Z])[^.]*\ [^.]*\ [^.]*\.$))\s+
      | (?:(?-x:{_ROLE})|argument|note)\ ?:\s*
      | (?(bullet)|(?!)) )""",
    re.VERBOSE | re.IGNORECASE,
)
HEADING = re.compile(rf"(?:{_ROLE})", re.IGNORECASE)

_NUMBERED = rf"(?:(?:{_FAMILY})s? ?)?\(?#?[0-9]{{1,3}}\)?"
_LAW = (
    r"modus (?:ponens|tollens|tollendo ponens)|(?:(?:hypothetical|disjunctive|categorical) )?syllogism"
    r"|(?-i:M[PT]|[DH]S|U[IE])"
    r"|(?:the )?(?:contrapositive|contraposition|chain rule|transitivity|process of elimination)|double negation"
    r"|(?:universal|existential) (?:instantiation|generali[sz]ation|modus \w+)|(?:con|de)structive dilemma"
    r"|de morgan(?:'s)?(?: laws?)?|(?:conjunction|disjunction|and|or)[ -](?:elimination|introduction)|simplification"
)
_GROUND = rf"(?:{_NUMBERED}|{_LAW}|the (?:premises|above|previous steps?))"
_GROUNDS = rf"{_GROUND}(?:(?:[,;:&–-]| ?,? (?:and|on|to|of|from|with|by|using|via|&)|) ?{_GROUND}){{0,12}}"
_FROM = r"(?:from|by|using|via|applying|combining|based on|according to|per|as (?:stated|given|shown) in|given)"
_CITATIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf" ?[(\[](?:{_FROM} )?(?P<grounds>{_GROUNDS})[)\]](?=\W*$)",
        rf"(?:^|(?<=,) |(?<=\bso) |(?<=\bthen) |(?<=\bthus) |(?<=\bhence) |(?<=\btherefore) "
        rf"|(?<=\band) ){_FROM} (?P<grounds>{_GROUNDS})"
        r"(?:[,:]|(?= (?:we|it follows)\b))",
        rf"(?<=follows) from (?P<grounds>{_GROUNDS})(?= that\b)",
        rf"^(?P<grounds>(?:{_FAMILY}) [0-9]+) (?:says|states|tells us)(?: that)?",
        rf"(?:,| [-–—])? {_FROM} (?P<grounds>{_GROUNDS})(?=\W*$)",
    )
]
_GIVEN = re.compile(r"(?i) ?[(\[](?:(?P<premise>premise|given|fact)|assum(?:ption|ed))[)\]](?=\W*$)")


class Label(NamedTuple):
    length: int
    reference: Reference | None
    role: Role
    is_item: bool


def read_label(sentence: str) -> Label:
    """What a sentence starts with, such as "3.", "- Step 3:" or "Answer:"."""
    found = Label(0, None, "", False)
    while (label := LABEL.match(sentence, found.length)) and label.end() > found.length:
        family = _family(label["family"] or label["inner"] or "")
        number = label["numbered"] or label["bracketed"] or label["number"]
        role = role_of(label) or role_of(HEADING.fullmatch(family))
        reference = Reference(family, int(number)) if number else found.reference
        found = Label(
            label.end(),
            reference,
            role or found.role,
            found.is_item or bool(number or label["bullet"] or label["letter"]),
        )
    return found


def is_item(line: str) -> bool:
    return read_label(line).is_item


def role_of(label: re.Match[str] | None) -> Role:
    return next((role for role in _ROLES if label and label[role]), "")


class Citations(NamedTuple):
    spans: tuple[Span, ...] = ()
    lines: tuple[Reference, ...] = ()
    role: Role = ""


def read_citations(sentence: str, numbers: Container[int]) -> Citations:
    """A bare number counts only if some earlier line has it, and not in "divisible by 4"."""
    if given := _GIVEN.search(sentence):
        return Citations((given.span(),), (), "premise" if given["premise"] else "supposition")
    spans: list[Span] = []
    lines: list[Reference] = []
    for position, pattern in enumerate(
        _CITATIONS if re.search(r"(?i)[0-9(\[]|\b(?:by|using|via|applying|from)\b", sentence) else ()
    ):
        if (match := pattern.search(sentence)) and not any(
            start < match.end() and match.start() < end for start, end in spans
        ):
            cited = _references(match["grounds"])
            bare = not re.search(
                r"(?i)[a-z]{2}|p[0-9]|\(", re.sub(r"(?i)\b(?:and|to|of|on|from|with|by)\b", "", match["grounds"])
            )
            if (
                not bare
                or (position < 4 and all(line.number in numbers for line in cited))
                or match[0].lstrip().startswith(("(f", "(b"))
                or (position == 0 and not numbers)
            ):
                spans.append(match.span())
                lines += cited
    return Citations(tuple(sorted(spans)), tuple(lines), "conclusion" if spans else "")


def _references(grounds: str) -> list[Reference]:
    found: list[Reference] = []
    family = ""
    for dash, word, number in re.findall(rf"(?i)([–-])?(?:\b({_FAMILY})s? ?)?\(?#?([0-9]+)", grounds):
        family = _family(word) or family
        first = found[-1].number + 1 if dash and found else int(number)
        found += [Reference(family, n) for n in range(first, int(number) + 1)]
    return found


def _family(word: str) -> str:
    return {"p": "premise", "c": "conclusion", "line": ""}.get(word.lower(), word.lower())
