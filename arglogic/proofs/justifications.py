"""The names that books and keyboards have for the rules, and where a line's formula ends and its rule starts."""

import re

from arglogic.proofs.proof import Citation
from arglogic.proofs.rules import RULES

_SIGNS = {
    "∧": "∧ /\\ & ^ · \\LAND \\WEDGE \\EAND AND CONJUNCTION",
    "∨": "∨ \\/ | \\LOR \\VEE \\EOR V OR DISJUNCTION",
    "→": "→ -> --> => > ⊃ \\TO \\RIGHTARROW \\EIF CONDITIONAL",
    "↔": "↔ <-> <=> ≡ \\LEFTRIGHTARROW \\EIFF BICONDITIONAL",
    "¬": "¬ ~ - ∼ \\NEG \\LNOT \\ENOT NOT NEGATION",
    "∀": "∀ A @ \\FORALL ALL FORALL UNIVERSAL",
    "∃": "∃ E 3 \\EXISTS EXISTS EXISTENTIAL",
    "=": "= IDENTITY",
}
_KINDS = {"I": "I INTRO INTRODUCTION", "E": "E ELIM ELIMINATION"}
_OTHER_NAMES = {
    "PR": "P PREM PREMISE PREMISS GIVEN",
    "AS": "A ASS ASSUME ASSUMPTION HYP HYPOTHESIS ACP AIP",
    "R": "REIT REITERATION",
    "∧I": "CONJ CONJUNCTION",
    "∧E": "SIMP SIMPLIFICATION",
    "∨I": "ADD ADDITION",
    "→I": "CP CONDITIONALPROOF",
    "→E": "MP MPP MODUSPONENS",
    "¬E": "⊥I ⊥INTRO",
    "X": "⊥E ⊥ELIM EXPLOSION",
    "∀E": "UI UE",
    "∀I": "UG",
    "∃I": "EG",
    "MT": "MTT MODUSTOLLENS",
    "DS": "DISJUNCTIVESYLLOGISM",
    "DNE": "DN ¬¬E ~~E",
    "LEM": "TND",
    "DeM": "DM DEMORGAN DEMORGANS",
}
_NAMES = {
    **{name: rule for rule, names in _OTHER_NAMES.items() for name in names.split()},
    **{rule.upper(): rule for rule in (*RULES, "PR", "AS")},
    **{
        f"{spelling}{word}": f"{sign}{kind}"
        for sign, spellings in _SIGNS.items()
        for spelling in spellings.split()
        for kind, words in _KINDS.items()
        for word in words.split()
    },
}
_CITATION = r"[0-9]{1,6}(?:\s*[-–—]\s*[0-9]{1,6})?"
_CITED = rf"[(\[]?(?:(?:from|on|lines?)\s+){{0,2}}{_CITATION}(?:(?:[\s,;]+|\s+and\s+){_CITATION}){{0,9}}[)\]]?"
_JUSTIFICATION = re.compile(
    rf"(?i)(?:by\s+)?(?:(?P<rule>3?[^\d]*?)[\s,]*(?P<cited>{_CITED})?|(?P<first>{_CITED})[\s,]*(?P<last>[^\d]+))"
)
_LONGEST = 60  # characters in a justification
_SPACE = re.compile(r"(?<!\s)\s+(?:[-–—/]+\s+)?")
_UNFINISHED = re.compile(r"(?i)(?:[&|∧∨→↔¬~>=^⊃≡·,(\\]|[∀∃][a-z]?[0-9_]*|\b(?:and|or|not))$")
_REMARK = re.compile(r"(?i)(?<=\S)\s+(?:\(?(?:for|want)\b.*|\([a-z' ,]*[a-z]{3} ?[a-z' ,]*\)|(?:qed|done)\W*|[✓∎□])$")


def rule_named(name: str) -> str | None:
    return _NAMES.get(re.sub(r"[\s.'’]|(?<=[^\W\d]|[&>~])-(?=[IE])", "", name.upper()))


def justification_of(text: str) -> tuple[str, tuple[Citation, ...]] | None:
    """The rule and its citations, in either order. A rule that is not known keeps its name."""
    text = _REMARK.sub("", text).strip(" \t.,")
    if text[:1] + text[-1:] in ("()", "[]"):
        text = text[1:-1].strip()
    if len(text) > _LONGEST or not (found := _JUSTIFICATION.fullmatch(text)):
        return None
    name, cited = found["rule"] or found["last"] or "", found["cited"] or found["first"] or ""
    pairs = re.findall(r"([0-9]+)(?:\s*[-–—]\s*([0-9]+))?", cited)
    return rule_named(name) or name, tuple(Citation(int(first), int(last) if last else None) for first, last in pairs)


def _is_unfinished(formula: str) -> bool:
    """A last `v` is "or" if what stands before it is whole, and otherwise it is a letter."""
    if found := re.search(r"(?i)(?<![\w\\])v$", formula):
        before = formula[: found.start()].rstrip()
        wants_operand = not before.strip("-−") or _is_unfinished(before) or re.search(r"(?:[-/]|\\[a-z]+)$", before)
        return not wants_operand
    return bool(_UNFINISHED.search(formula))


def taken_apart(line: str) -> tuple[str, str, tuple[Citation, ...]]:
    """The formula, the rule and the citations. With no colon, the rule is the longest known one at the line's end."""
    formula, colon, rest = line.rpartition(":")
    after_colon = [(formula, *found)] if colon and '"' not in rest and (found := justification_of(rest)) else []
    if after_colon and rule_named(after_colon[0][1]):
        return after_colon[0]
    ends = []
    for space in list(_SPACE.finditer(line))[-_LONGEST:]:
        formula, found = line[: space.start()], justification_of(line[space.end() :])
        if found and formula.count('"') % 2 == 0 and not _is_unfinished(formula):
            ends.append((formula, *found))
    known = [end for end in ends if (end[1] in RULES if end[2] else end[1] in ("PR", "AS", "=I"))]
    unknown = [end for end in ends if end[2] and re.fullmatch(r"[A-Za-z]{2}[A-Za-z. ]*", end[1])]
    return next(iter((*known, *after_colon, *unknown)), (line, "", ()))
