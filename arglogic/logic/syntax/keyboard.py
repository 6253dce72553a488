"""Formulas as they come out of a form, a word processor or Carnap, put in the grammar's spellings."""

import html
import re
import unicodedata
from html.entities import html5

from arglogic.logic.language import AND, IFF, IMPLIES, OR
from arglogic.logic.syntax.connectives import pattern_of_signs

_QUOTED = r'"[^"\n]*"|“[^”\n]*”'
_ENTITY = re.compile(r"&(#[0-9]{1,7}|#x[0-9a-fA-F]{1,6}|\w{2,12});")
_ATTRIBUTES = re.compile(
    r"""<(p|div|li|span|sub|em|strong|code|pre|font|ul|ol|br)(?: +[\w-]+=(?:"[^"]*"|'[^']*'))+ */?>"""
)
_EQUATION = re.compile(r'<img [^<>]{0,2000}?data-equation-content="([^"]*)"[^<>]*>')  # as Canvas's editor writes one
_RESPELT = {
    r"<br ?/?>|</(?:p|div|li)>": "\n",
    r"<(?:p|div|li)>(?=.*\n)|</?(?:span|sub|em|strong|code|pre|font|ul|ol)>": "",
    r"<([biu])>(.*?)</\1>": r"\2",
    r"\$\$?(?![0-9])|\\[()\[\]]|`|[\u200b-\u200d\u2060]": "",
    r"\\(?:text|mathrm|mathit|mathbf)\{([^{}]*)\}": r"\1",
    r"_\{([0-9]+)\}": r"_\1",
    r"\\([&{}])": r"\1",
    r"\\langle\b": "(",
    r"\\rangle\b": ")",
    r"[‐-―−](?=[‐-―−-]*>)|(?<=\|)[‐-―−]": "-",
    r"(?<=[\w)\]] )- >|[➔➜➝⇾🡪\uf0e0\uf0e8]": "->",
    r"[‐-―−](?=[^\W\d]|[(\[~¬∀∃])": "-",
    r"\uf0f3|\bif and only if\b": "<->",
    r"\bonly if\b": "->",
    r"=/=": "!=",
    r"!\?": "⊥",
    r"[⋀Λ](?!\w)|ʌ": "∧",
    "⋁": "∨",
    "[⋅∙]": "·",
}
_GROUPING = re.compile(
    rf"(?x){_QUOTED}|_\|_"
    rf"|(?P<loose>\|[-=]|{pattern_of_signs(IFF)}|(?!\\top){pattern_of_signs(IMPLIES)}|>(?!=)|[⊢∴,;.:\n]"
    r"|(?i:\b(?:implies|iff)\b))"
    rf"|(?P<conjunction>{pattern_of_signs(AND)}|\^|(?i:\band\b))"
    rf"|(?P<disjunction>{pattern_of_signs(OR)}|(?i:\bor\b)|(?<=[\w)\]]\ )v(?=\ ))"
    r"|(?P<opening>[(\[{])|(?P<closing>[)\]}])"
)


def with_plain_signs(text: str, has_key: bool = False) -> str:
    """Without HTML, LaTeX's dollars, subscripts, and the dashes and arrows that an editor puts in.

    `<>` is "if and only if", unless a key's symbols will tell whether it is that or "is not".
    """
    for _ in range(2):  # some exports escape twice
        text = _ENTITY.sub(_unescaped, _ATTRIBUTES.sub(r"<\1>", _EQUATION.sub(r"\1", text)))
    text = without_atom_macros(text)
    parts = re.split(f"({_QUOTED})", text)
    for position in range(0, len(parts), 2):
        part = unicodedata.normalize("NFKC", parts[position].replace("˜", "~"))
        for pattern, plain in _RESPELT.items():
            part = re.sub(pattern, plain, part)
        parts[position] = part if has_key else part.replace("<>", "<->")
    return "".join(parts)


def without_atom_macros(text: str) -> str:
    r"""*forall x* writes `F(a, b)` as `\atom{F}{a,b}`."""
    argument = r"\{((?:[^{}]|\{[0-9]+\})*)\}"
    return re.sub(rf"\\[aA]tom{argument}{argument}", lambda found: re.sub("[{}]", "", f"{found[1]}({found[2]})"), text)


def _unescaped(entity: re.Match[str]) -> str:
    """`P&notQ;` has none."""
    return html.unescape(entity[0]) if entity[1][0] == "#" or f"{entity[1]};" in html5 else entity[0]


def grouped_from_left(text: str) -> str:
    """Carnap ranks "and" and "or" alike, so `P | Q & R` becomes `(P | Q) & R`."""
    starts, has_or = [0], [False]
    insertions: list[tuple[int, str]] = []
    for sign in _GROUPING.finditer(text):
        if sign.lastgroup == "opening":
            starts.append(sign.end())
            has_or.append(False)
        elif sign.lastgroup == "closing" and starts[1:]:
            del starts[-1], has_or[-1]
        elif sign.lastgroup == "loose":
            starts[-1], has_or[-1] = sign.end(), False
        elif sign.lastgroup == "disjunction":
            has_or[-1] = True
        elif sign.lastgroup == "conjunction" and has_or[-1]:
            insertions += [(starts[-1], "("), (sign.start(), ")")]
            has_or[-1] = False
    for position, bracket in sorted(insertions, reverse=True):
        text = text[:position] + bracket + text[position:]
    return text
