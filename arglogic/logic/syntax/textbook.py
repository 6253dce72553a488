"""When names in which textbooks run symbols together, such as `Fx` and `PvQ`, are taken apart."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping

from arglogic.logic.language import PREDICATION, Atom, Formula, Kind, Note, Quantifier, atoms_of, binders, terms_of

logger = logging.getLogger("arglogic")

_SHORT = r"(?:[AE][w-z])*[A-Z][a-uw-z]{0,2}"
_LOOKALIKE = rf"""(?x)(?<![\w"“])(?:
    {_SHORT}(?:[v·]{_SHORT})+ | [p-s](?:[v·][p-s])+                # PvQ
    | [A-Z][v·](?=\([A-Z]) | [AE]([w-z])\([A-Z][a-z]?\1[a-z]?\)    # Pv(Q)  Ax(Fx)
    | (?:[AE][w-z])+[A-Z][a-z]{{0,2}}[w-z][a-z]?                   # AxFx
)(?![\w"”])"""


def warn_of_lookalike(text: str) -> None:
    """Of a name that is one atom, but would be more in a textbook."""
    if name := re.search(_LOOKALIKE, re.sub(r'\A[^:"“]*:|"(?:[^"\\]|\\.)*"|“[^”]*”', " ", text)):
        logger.warning(
            "%s is read as one name. If it is several symbols run together, use --notation textbook.", name[0]
        )


def has_predications(formula: Formula, text: str) -> bool:
    """Whether some quantifier's variable occurs only in names like `Fx`. A name that is quoted in `text` is none."""
    names = [atom.predicate for atom in atoms_of([formula]) if not atom.arguments and PREDICATION.fullmatch(atom.text)]
    unquoted = [name for name in names if not re.search(f'["“]{name}["”]', text)]
    letters = {letter for name in unquoted for letter in re.findall("[a-z][0-9]*", name)}
    steps = formula.postfix
    unused = {place for place, step in enumerate(steps) if isinstance(step, Quantifier) and step.variable in letters}
    for step, bound in zip(steps, binders(steps), strict=True) if unused else ():
        # Textbooks write `x = y` beside `Fx`, so only a place among arguments counts.
        terms = step.arguments if isinstance(step, Atom) else [t for side in terms_of(step) for t in side.arguments]
        unused -= {bound.get(part.name, -1) for term in terms for part in term.walk()}
    return bool(unused)


def split_words(formulas: Iterable[Formula], split: Mapping[Atom, str]) -> Iterator[Note]:
    """For the names that were taken apart, though they look like words."""
    for atom in atoms_of(formulas):
        if re.fullmatch("[A-Z][a-v]{2,}", word := split.get(atom, "")) and re.search("[f-v]", word):
            yield Note(Kind.ASSUMED, f'{word} is read as {atom}. For one statement, write "{word}".')
