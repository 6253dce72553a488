"""Turn the parser's failures into errors with a caret, what was expected, and a hint."""

import re
import unicodedata

from arglogic.errors import ParseError
from arglogic.logic.syntax.driver import END, UnexpectedError, text_of, token_at
from arglogic.logic.syntax.operands import MisplacedError
from arglogic.logic.syntax.spellings import NO_CHAINS
from arglogic.logic.syntax.texts import Text

_CONTEXT = 40  # characters shown on each side of the caret

_EXPECTED = {
    "NAME": "an atom",
    "NOT": "'~'",
    "OPEN": "'('",
    "AND": "a connective",
    "CLOSE": "')'",
    "CLOSE_SQUARE": "']'",
    "CLOSE_CURLY": "'}'",
    "COMMA": "','",
    "TURNSTILE": "'|-'",
    END: "the end",
}

_WHOLE_ARGUMENT = (
    "one formula is wanted here, not a whole argument. verify takes a sequent as it is, "
    'and Argument(["p", "q"], "p") makes one in Python'
)
MODAL = r"[□◻☐◇◊⋄]|\\(?:e?[bB]ox|e?[dD]iamond|square|lozenge)\b"
_TEXTBOOK = "if symbols are run together here, as in PvQ or AxFx, use --notation textbook"
_QUANTIFIER = r"(?:[∀∃]|\\forall|\\exists|\b(?i:all|forall|exists))\s*"

# Each pattern is tried at the caret, which is marked with a NUL.
_SLIPS = {
    rf"\0(?:{MODAL})": "arglogic has no modal logic",
    rf"{_QUANTIFIER}\w+\s*\0,": "leave this sign out, or write a dot: ∀x. P(x)",
    r"(?:\bin|∈)\s*\0|\0(?:∈|\\in\b|in\b)": "a range is the name of a list or a choice, or {a, b}, or 1..5",
    rf"{_QUANTIFIER}\w+ in \S+\s*\0,": "leave this sign out",
    r"\0(?:[∀∃]|\\forall|\\exists)(?!\s*[^\W\d]).?": "a quantifier needs a variable, as in ∀x",
    r"\b(?i:for \0all|there \0exists?)\b": "write 'forall x' and 'exists x'",
    r"\0(?:Implies|And|Or)\(": "write a connective between its operands, as in P(x) -> Q(x)",
    r"\*\0\*|[0-9a-z)]\s*\0\^\s*[0-9]|\0[²³]": "there are no powers; write x * x",
    r"\0V\b": "for \"or\" write a small 'v', '|' or '∨'",
    r"\0\^": "people use '^' for both \"and\" and \"xor\"; write '&' or 'xor', or use --notation textbook",
    r"\0>>": "sympy binds '>>' tighter than '&'; write '->', with brackets where you mean them",
    r"\0[^\W\d]+-[^\W\d]": "a name cannot have a hyphen; write '_', or put the name in double quotes",
    r"\0–": "for \"not\" write '~' or '¬'",
    r"\0<[-=]{2,}>": "for \"if and only if\" write '<->'",
    r"\0(?:==|--)[-=]*>": "for \"implies\" write '->'",
    r"\0←|\0<-": "turn the conditional round and write '->'",
    r"[<>=≤≥][^<>=≤≥&|,∧∨]+\0[<>=≤≥]": NO_CHAINS,
    r"\0\([^=]*\)\s*=(?!>)|\0=(?!>)": "'=' stands between terms; for \"if and only if\" write '<->'",
    r"[0-9],\0[0-9]{3}\b": "write a number with no comma in it",
    r"\0[01](?![\w.%]|\s*[-+*/])": "the constants are 'true' and 'false'",
    r"%\s*\0of\b": "write 15% * price",
    r"[0-9]\s*\0[(]": "write '*' to multiply",
    r"\0[^\W\d]\w*\s*[*+]": "compare it with something, or write '&' for \"and\" and '|' for \"or\"",
    r"\w\s*\0:": (
        "a sort is 'number' or 'integer', each perhaps with a unit, "
        "or 'date', 'moment', 'time', 'one of a, b' or 'list of a, b'"
    ),
    r"\w\0[.'’]\w": "a name with this sign in it goes in double quotes",
    r"(?<![\w.])[0-9.]+\0\w": "a name cannot start with a digit, unless it is in double quotes",
    r"\0\.[0-9]": "write a zero before the point",
    r"\0[\"“]": "check that each double quote is closed on its line, and that a connective joins the sentences",
    r"\0['‘’]": "a sentence goes in double quotes",
    r"\0\$": "leave out LaTeX's dollar signs",
    r"\0\.\s*$": "leave out the full stop",
    r"\b[AE][w-z]\)?\s*\0|\b[AE][w-z]\(\w+\s*\0|\b[A-Z][a-z]?v\s*(?:\(\w*\s*)?\0|\0v[A-Z]": _TEXTBOOK,
}


def explain(error: UnexpectedError | MisplacedError, source: Text) -> ParseError:
    text, start, place, line = source
    position, kind, expected = error.position, "", ""
    if isinstance(error, MisplacedError):
        cause = error.cause
    else:
        expected = _expected(error.expected)
        if position == len(text):
            position, kind, cause = len(text.rstrip()), END, "unexpected end"
        elif token := token_at(text, position):
            kind, cause = token.lastgroup or "", f"unexpected '{text_of(token)[:_CONTEXT]}'"
        else:
            cause = f"unexpected character {text[position]!r}"
    row = text.count("\n", 0, position)
    column = position - text.rfind("\n", 0, position)
    within = f"line {(line or 1) + row}, column {column}" if line or row else f"column {column}"
    if (hint := getattr(error, "hint", None)) is None:
        hint = _hint(text, position, kind, start, expected)
    notes = [_caret(text, position), expected and f"expected {expected}", hint and f"hint: {hint}"]
    return ParseError(cause, "\n".join(filter(None, notes)), within).at(place)


def _expected(accepted: frozenset[str]) -> str:
    words = [word for terminal, word in _EXPECTED.items() if terminal in accepted]
    if "NAME" in accepted and "OPEN" not in accepted:
        return "a name"
    if not accepted:  # all that came before is whole
        return "the end"
    if not words:
        others = {"QUOTED": "a sentence in double quotes", "EQUALS": "'='", "SORT": "a sort"}
        return next((word for terminal, word in others.items() if terminal in accepted), "a number")
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _caret(text: str, position: int) -> str:
    before = text[:position].rpartition("\n")[2].replace("\t", " ")
    after = text[position:].partition("\n")[0].rstrip()
    before = "…" + before[-_CONTEXT:] if len(before) > _CONTEXT else before
    after = after[:_CONTEXT] + "…" if len(after) > _CONTEXT else after
    width = sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in before)
    return f"  {before}{after}\n  {' ' * width}^"


def _hint(text: str, position: int, kind: str, start: str, expected: str) -> str:
    marked = f"{text[max(0, position - 200) : position]}\0{text[position : position + 200]}"
    for slip, hint in _SLIPS.items():
        if re.search(slip, marked):
            return hint
    if kind in (END, "TURNSTILE", "COMMA") and re.search(r"'[])}]'", expected):
        return "a bracket is still open"
    if kind.startswith("CLOSE") and "a connective" in expected:
        return (
            "the open bracket is of another kind" if re.search(r"'[])}]'", expected) else "this bracket closes nothing"
        )
    if start not in ("sequent", "entry") and (kind == "TURNSTILE" or (kind == "COMMA" and re.search(r"\|-|⊢", text))):
        return _WHOLE_ARGUMENT
    if kind == END and "'|-'" in expected:
        return "an argument needs '|-' before its conclusion"
    if "')'" in expected and "a connective" not in expected:
        return "a name with a bracket right after it is a term, as in Mortal(socrates)"
    if re.search(r"\n\s*\0", marked) and "','" in expected:
        return "premises on lines of their own still need commas between them"
    if kind in ("NAME", "FUNCTOR"):
        return 'join atoms by a connective, or put a sentence in double quotes: "it rains"'
    return ""
