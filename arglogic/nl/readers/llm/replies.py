"""Take off what a model puts around a formula. Nothing that could be part of a formula is ever removed."""

import re
from collections.abc import Iterator

from arglogic.nl.readers.llm.vocabulary import content

_WRAPPERS = (
    r"`+([^`]*)`+",
    r"\$\$?([^$]*)\$\$?",
    r"\*\*(.*)\*\*",
    r"\*([^*]*)\*",
    r"\\\((.*)\\\)",
    r"\\\[(.*)\\\]",
    r'\{\s*"\w+":\s*"(.*)"\s*}',
    r"(.*)\.",
    r"[0-9]+[.)]\s+(.*)",
    r"[*•] +(.*)",
)
_LABEL = re.compile(r"\**([\w\s,.'’-]*?)\**:\**\s*(.*)")
_LABEL_WORDS = re.compile(
    r"(?i)(?:(?:the|here|is|it|in|as|my|final|corrected|sure|okay|premises?|conclusion|sentence|statement|formula|answer"
    r"|translation|logic|logical|form|first|order|fol|[pcs]?[0-9]+|[pc])\b\W*)+"
)
_SIGNS_OF_A_FORMULA = r"[(⊤⊥=<>≤≥≠¬~∧∨→↔⊕]|\\[a-z]|: *(?:number|integer|date|one of)\b"


def formula_lines(reply: str, text: str, may_have_bullets: bool) -> Iterator[str]:
    """The lines that are meant as formulas. `text` has the sentences that the model has seen.

    Before a lone formula a dash is a negation, so it is taken for a bullet only where all of several lines have one.
    """
    *_, last = reply, *re.findall(r"```\w*\n(.*?)```", reply, re.DOTALL)
    lines = [line.strip() for line in last.splitlines()]
    if may_have_bullets and all(line.startswith("- ") for line in lines if re.search(_SIGNS_OF_A_FORMULA, line)):
        lines = [line.removeprefix("- ") for line in lines]
    for line in (_unwrapped(line, text) for line in lines):
        # A bare word would parse as an atom, so it counts only if the text has it: "Rains", but not "Sure".
        is_atom = line.isidentifier() and bool(own := set(content(line))) and own <= set(content(text))
        if is_atom or re.search(_SIGNS_OF_A_FORMULA, line):
            yield line


def _unwrapped(line: str, text: str) -> str:
    line = re.sub(r"\\(?:text|mathrm|mathit)\{([^}]*)}", r"\1", line)
    while True:
        inner = next((match[1] for wrapper in _WRAPPERS if (match := re.fullmatch(wrapper, line))), None)
        if inner is None and (labelled := _LABEL.fullmatch(line)) and _is_label(labelled[1], labelled[2], text):
            inner = labelled[2]
        if inner is None:
            return re.sub(r"\\([%$])", r"\1", line)
        line = inner.strip()


def _is_label(words: str, rest: str, text: str) -> bool:
    """It is "Premise 1" or the like, or repeats a sentence. "For all x" and a declared name are neither."""
    if re.match(r"(?:number|integer|date|one of)\b", rest):
        return False
    is_sentence = re.search(rf"(?i)(?:^|[.?!] )\s*{re.escape(words.rstrip('.'))}[.?!]", text)
    return bool(_LABEL_WORDS.fullmatch(words) or is_sentence)
