"""Read a proof as it is typed for Carnap: `formula :RULE citations`, with subproofs indented."""

import re
from contextlib import suppress

from arglogic.errors import InputError
from arglogic.logic.language import Formula, Kind
from arglogic.logic.syntax import Notation, Text, parse_texts
from arglogic.proofs.proof import SEPARATOR, Citation, Line
from arglogic.proofs.rules import RULES

MAX_LINES = 2_000
MAX_WIDTH = 5_000

_SIGNS = {
    sign: spellings.split()
    for sign, spellings in {
        "∧": "∧ /\\ & ^ AND",
        "∨": "∨ \\/ | V OR",
        "→": "→ -> => > ⊃",
        "↔": "↔ <-> <=> ≡",
        "¬": "¬ ~ - ∼ NOT",
        "∀": "∀ A @",
        "∃": "∃ E 3",
        "=": "=",
    }.items()
}
_NAMES = {rule.upper(): rule for rule in (*RULES, "PR", "AS")} | {
    f"{spelling}{kind}": f"{sign}{kind}" for sign in _SIGNS for spelling in _SIGNS[sign] for kind in "IE"
}
_NAMES |= {"PREMISE": "PR", "ASSUMPTION": "AS"}
_KEYS = {"^": "∧", "@": "∀", "3": "∃"}
_JUSTIFICATION = re.compile(r"\s*(3?[^\d]*?)\s*((?:[0-9]{1,6}(?:\s*[-–]\s*[0-9]{1,6})?(?:[\s,]+|$))*)")
_KEYBOARD_QUANTIFIERS = re.compile(r'"[^"]*"|(?<!\w)((?:[AE][s-z]\s*)+)(?=[(\[~¬A-Z∀∃]|-(?!>)|[a-z]\s*(?:!?=|≠)(?!>))')


def looks_like_proof(text: str) -> bool:
    return bool(re.search(r"(?im):\s*(?:PR|AS|=I|premise|assumption)\s*$", text))


def read_proof(text: str, notation: Notation = "standard") -> tuple[list[Line], dict[int, str]]:
    """The lines, and by their numbers why some could not be read. Blank lines do not count."""
    typed = [line.expandtabs(4).rstrip() for line in text.splitlines() if line.strip()]
    if all(re.match(rf"\s*{number}[.)]\s", line) for number, line in enumerate(typed, 1)):
        # Numbers that the writer has added are taken off, so that the indentation after them counts.
        typed = [re.sub(r"^\s*[0-9]+[.)]", "", line) for line in typed]
    if (
        re.search(r"\b[a-r] ?= ?[a-r]\b", text)
        and re.search(r"\b[A-Z][a-r]{1,2}\b", text)
        and not re.search(r"\w\(", text)
    ):
        notation = "textbook"  # beside `a = b`, `Fa` is a predication
    if not typed:
        raise InputError("the proof is empty")
    if len(typed) > MAX_LINES or max(map(len, typed)) > MAX_WIDTH:
        raise InputError(f"a proof may have at most {MAX_LINES:,} lines, each of at most {MAX_WIDTH:,} characters")
    lines, problems = [], {}
    parts: dict[int, Text] = {}
    for number, (line, depth) in enumerate(zip(typed, _depths(typed), strict=True), 1):
        if set(line.strip()) <= set("-–—"):
            lines.append(Line(depth, None, SEPARATOR))
            continue
        formula, colon, justification = line.rpartition(":")
        formula = formula if colon else line
        lines.append(Line(depth, None, *_justified(justification if colon else "")))
        part = Text(from_keyboard(formula.strip()))
        try:
            lines[-1] = lines[-1]._replace(formula=_formula(part, notation))
            parts[number] = part
        except InputError as error:
            problems[number] = f"The formula {part.text[:80]} cannot be read: {error.cause}."
    if any(re.search(r"[A-Z][a-z]{1,3}\b", part.text) for part in parts.values()):
        # One `∀x Fx` makes a predication of every `Fa`, so the lines are read together as well.
        with suppress(InputError):
            for number, found in zip(parts, parse_texts(list(parts.values()), notation).formulas, strict=True):
                lines[number - 1] = lines[number - 1]._replace(formula=found)
    return lines, problems


def _formula(part: Text, notation: Notation) -> Formula:
    parsed = parse_texts([part], notation)
    if any(note.kind in (Kind.WIDENED, Kind.REGROUPED) for note in parsed.notes):
        raise InputError("a variable is outside the scope of its quantifier, so brackets are missing")
    return parsed.formulas[0]


def _depths(typed: list[str]) -> list[int]:
    """Any amount of indentation starts a level."""
    indents = [len(line) - len(line.lstrip()) for line in typed]
    opens_with_subproof = typed[0].upper().endswith("AS") and indents[0] == min(indents)
    levels, depths = [min(indents) - opens_with_subproof], []
    for indent in indents:
        while indent < levels[-1]:
            levels.pop()
        if indent > levels[-1]:
            levels.append(indent)
        depths.append(len(levels) - 1)
    return depths


def _justified(text: str) -> tuple[str, tuple[Citation, ...]]:
    if not (match := _JUSTIFICATION.fullmatch(text)):
        return text.strip(), ()
    cited = re.findall(r"([0-9]+)(?:\s*[-–]\s*([0-9]+))?", match[2])
    rule = _NAMES.get(match[1].upper().replace(" ", ""), match[1])
    return rule, tuple(Citation(int(first), int(last) if last else None) for first, last in cited)


def from_keyboard(formula: str) -> str:
    """Carnap's `Ax` is `∀x`, where an `x` follows. `At(ann)` is a predicate."""

    formula = re.sub(r'"[^"]*"|\^|(?<![\w.])[@3](?=[s-z])', lambda sign: _KEYS.get(sign[0], sign[0]), formula)

    def replaced(match: re.Match[str]) -> str:
        run, rest = match[1], formula[match.end() :]
        if not run or not all(
            re.search(rf"\b{v}\b|[A-Z][a-z]{{0,2}}{v}[a-z]{{0,2}}\b", rest) for v in re.findall("[s-z]", run)
        ):
            return match[0]
        return re.sub("([AE])(.)", lambda found: f"{'∀' if found[1] == 'A' else '∃'}{found[2]} ", run)

    return _KEYBOARD_QUANTIFIERS.sub(replaced, formula).replace("!?", "⊥")
