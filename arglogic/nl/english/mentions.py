"""The simple statements of a passage, while it is still open which of them are one and the same."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from arglogic.logic.language import GAP, Atom, Formula, Kind, Note
from arglogic.nl.english import lexicon
from arglogic.nl.english.lexicon import Form
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import Bounds
from arglogic.nl.english.tokens import written
from arglogic.nl.english.words import BE, DETERMINERS, DO, HAVE, MODALS, PRONOUNS

_MODALITY = {"could": "can", "ought": "should", "will": "", "would": "", "shall": ""}
_OBJECT_FORMS = {"me": "i", "us": "we", "him": "he", "them": "they"}


@dataclass(frozen=True, slots=True)
class Entity:
    """What a noun phrase stands for: a variable, or a thing by its words. "Ann's dog" has Ann within it."""

    pieces: tuple["Piece", ...] = ()
    variable: str = ""
    plural: bool = False
    closed: bool = False
    """It stands for no thing, as "most dogs" does not, and is only part of a statement's name."""
    many: bool = False
    """Its noun is plural. A closed one is `plural` only if "not" and "and" may come out of its clause."""
    personal: bool | None = None
    anyone: bool = False
    """A variable that is meant to range over people, though no predicate says so."""

    @property
    def text(self) -> str:
        return self.variable or written(shown(self.pieces))

    @property
    def key(self) -> str:
        text = self.text.casefold()
        return _OBJECT_FORMS.get(text, text)

    @property
    def parts(self) -> list["Entity"]:
        return [piece for piece in self.pieces if isinstance(piece, Entity)]

    @property
    def varies(self) -> bool:
        return bool(self.variable) or any(part.varies for part in self.parts)


def is_name(thing: Entity) -> bool:
    """As "Ann" is, and "the teacher" and "Ann's dog" are not."""
    is_bare = bool(thing.pieces) and not thing.parts and str(thing.pieces[0]).lower() not in DETERMINERS | PRONOUNS
    return bool(thing.personal) and is_bare and not (thing.plural or thing.closed)


class Amount(NamedTuple):
    """ "over $50", with `words` as they were written."""

    bounds: Bounds
    unit: str
    words: tuple[str, ...]
    counted: tuple[str, ...] = ()
    """The noun of "3 red books", in the singular."""
    scale: str = ""


class Relation(NamedTuple):
    """ "5 years older than". The fields are as in `Compared`."""

    word: str
    relation: str
    words: tuple[str, ...]
    margin: Amount | None = None
    counted: tuple[str, ...] = ()
    is_stronger: bool = False


class Rank(NamedTuple):
    """ "the second oldest". The fields are as in `Ranked`."""

    word: str
    place: int
    is_least: bool
    among: int
    words: tuple[str, ...]


Piece: TypeAlias = str | Entity | Amount | Relation | Rank


def shown(pieces: Iterable[Piece]) -> Iterator[str]:
    for piece in pieces:
        yield from (piece,) if isinstance(piece, str) else (piece.text,) if isinstance(piece, Entity) else piece.words


@dataclass(frozen=True, slots=True)
class Group:
    """What stands between a subject and its verb."""

    auxiliaries: tuple[str, ...] = ()
    adverbs: tuple[str, ...] = ()
    negated: bool = False
    timeless: bool = False
    """It has "never" or "ever", which say more than "not" does."""
    purpose: bool = False
    required: bool = False
    """It is what one must do for a purpose."""
    any_time: bool = False
    """It comes from a noun, which has no tense: in "every guest left", those who are guests, or were."""

    @property
    def modality(self) -> str:
        if "able" in self.auxiliaries:
            return "can"
        first = next(iter(self.auxiliaries), "")
        return _MODALITY.get(first, first) if first in MODALS or first == "ought" else ""


@dataclass(frozen=True, slots=True)
class Mention:
    """One simple statement, without its negation."""

    statement: int
    at: At
    subject: Entity | None
    group: Group = field(default_factory=Group)
    verb: str = ""
    """As it is written. It is "=" for an identity."""
    form: Form = "base"
    rest: tuple[Piece, ...] = ()
    outright: bool = False
    """It is asserted or denied as it stands, and not as a condition or an alternative."""
    is_condition: bool = False
    """It is in an "if", or restricts a noun."""
    may_be_denied: bool = False
    """It is under a negation."""
    time: str = ""
    denies: bool = False
    """It stands for the negation of its atom, as "is invalid" does of "is valid"."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "time", self.time or time_of(self.group.auxiliaries, self.verb, self.form))

    @property
    def lemma(self) -> str:
        return "be" if self.verb in BE else lexicon.verb_forms(self.verb).get(self.form, self.verb)

    @property
    def aspect(self) -> str:
        auxiliaries = self.group.auxiliaries
        if self.form == "gerund" and not BE.isdisjoint(auxiliaries):
            return "progressive"
        return "perfect" if auxiliaries[:1] in (("has",), ("have",)) else "simple"

    @property
    def slots(self) -> list[Entity]:
        """The things that it is about, in order."""
        return [piece for piece in (self.subject, *self.rest) if isinstance(piece, Entity) and not piece.closed]

    def name(self, gaps: Iterable[int] = ()) -> str:
        """The statement in the simple present, the same for all its wordings. Some slots may be left as gaps."""
        subject, *rest = self._pieces(dict.fromkeys(gaps, GAP))
        plural = self._is_plural and subject != GAP
        words = [self.group.modality, *self.group.adverbs, self.lemma]
        if self.verb and not self.group.modality:
            del words[-1]
            words.insert(1 if self.lemma == "be" else len(words), lexicon.agreeing(self.lemma, subject, plural))
        rest = " ".join(rest).split()
        # "Has no car" and "has a car" differ in their negation alone; "a few" is not "few".
        kept = (
            (
                a
                for a, b in zip(rest, (*rest[1:], ""), strict=True)
                if a not in ("a", "an", "some") or b in ("few", "little", "") or not self.verb
            )
            if rest
            else ()
        )
        return written(filter(None, (subject, *words, *kept))).casefold()

    def text(self, variables: dict[int, str] | None = None) -> str:
        """The affirmative statement in its own tense, with `variables` in some slots."""
        subject, *rest = self._pieces(variables or {})
        auxiliaries, verb, adverbs = list(self.group.auxiliaries), self.verb, self.group.adverbs
        plural = self._is_plural and not (variables and 0 in variables and self.subject and not self.subject.closed)
        past = self.time == "past"
        if verb and (not auxiliaries or (auxiliaries[0] in DO and len(auxiliaries) == 1 and "not" not in adverbs)):
            auxiliaries, verb = (
                [],
                lexicon.agreeing(self.lemma, subject, plural or (subject == "there" and verb in ("are", "were")), past),
            )
        elif auxiliaries and auxiliaries[0] in BE | HAVE | DO:
            lemma = "be" if auxiliaries[0] in BE else "have" if auxiliaries[0] in HAVE else "do"
            auxiliaries[0] = lexicon.agreeing(lemma, subject, plural, auxiliaries[0] in ("was", "were", "had", "did"))
        group = [*auxiliaries, verb]
        before = 1 if auxiliaries or verb in BE else 0
        return written(filter(None, (subject, *group[:before], *adverbs, *group[before:], *rest)))

    @property
    def _is_plural(self) -> bool:
        return bool(self.subject and (self.subject.plural or (self.subject.many and self.subject.closed)))

    def _pieces(self, replacing: dict[int, str]) -> list[str]:
        found, slot = [], 0
        for piece in (self.subject or "", *self.rest):
            is_slot = isinstance(piece, Entity) and not piece.closed
            found.append(replacing[slot] if is_slot and slot in replacing else " ".join(shown([piece])))
            slot += is_slot
        return found


class Postulate(NamedTuple):
    """What goes without saying, given the meanings of the words."""

    formula: Formula
    source: str
    statement: int
    is_default: bool = False
    """It holds only as a rule, so it is used only where it is needed, and never to find a contradiction."""
    doubt: str = ""


def time_of(auxiliaries: tuple[str, ...], verb: str, form: Form) -> str:
    first = auxiliaries[0] if auxiliaries else verb
    if first in ("will", "shall") or "going" in auxiliaries:
        return "future"
    if first == "would":
        return "hypothetical"
    if auxiliaries or first in BE:
        return "past" if first in ("was", "were", "did", "had") or not HAVE.isdisjoint(auxiliaries) else "present"
    return "past" if form == "past" else "present"


def note_at(statement: int, kind: Kind, text: str, at: At) -> tuple[int, Note]:
    """A note with its statement's number. Its span counts words, until it is given to that statement."""
    return statement, Note(kind, text, at)


def placeholder_atom(number: int) -> Atom:
    """Stands for a mention, until that has its atom."""
    return Atom(f"m{number}")


def placeholder(number: int) -> Formula:
    return Formula((placeholder_atom(number),))
