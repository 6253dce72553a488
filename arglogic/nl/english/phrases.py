"""What the grammar makes of a sentence: its phrases, with all that bears on its logic and little else."""

from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cache
from typing import Literal, TypeAlias, cast

from arglogic.nl.english.lexicon import Form
from arglogic.nl.english.patterns import At
from arglogic.nl.english.tokens import Word

Bounds: TypeAlias = tuple[tuple[str, Fraction], ...]
"""What is said of a number: `((">", 50),)` for "over 50"."""

Operator: TypeAlias = Literal["and", "or", "xor", "nor", "at most one"]
Determiner: TypeAlias = Literal[
    "", "the", "a", "some", "any", "every", "each", "no", "not every", "only", "number", "vague", "pronoun", "gap"
]


@dataclass(frozen=True, slots=True)
class Phrase:
    at: At

    def walk(self) -> list["Phrase"]:
        """This phrase and all those within it, each before its parts."""
        found: list[Phrase] = [self]
        for name in _inner_fields(cast(type, type(self))):
            if inner := getattr(self, name):
                for part in inner if type(inner) is tuple else (inner,):
                    found += part.walk()
        return found


@cache
def _inner_fields(kind: type) -> list[str]:
    return [field.name for field in fields(kind) if "Phrase" in str(field.type) or "Noun" in str(field.type)]


@dataclass(frozen=True, slots=True)
class Noun(Phrase):
    """A noun phrase."""

    determiner: Determiner
    words: tuple[Word, ...] = ()
    """The head, last, and what stands before it. "Everyone" has none."""
    owner: Phrase | None = None
    modifiers: tuple[Phrase, ...] = ()
    """Each an `Attached`, a `Relative` or an `Other`."""
    plural: bool | None = False
    """None if only the verb can tell."""
    personal: bool = False
    """It is a word such as "someone"."""
    definite: bool = False
    """It quantifies over a known group, as "all of Ann's friends" does."""
    bounds: Bounds = ()
    unit: str = ""
    """A value of `words.UNITS`, perhaps with "per" and another, or "times", or "date"."""
    scale: str = ""
    """The word that says what a number measures: "old" in "30 years old", and "income" in "an income of $5"."""


@dataclass(frozen=True, slots=True)
class Attached(Phrase):
    """A preposition and its object, which modify a noun."""

    preposition: Word
    object: Phrase


@dataclass(frozen=True, slots=True)
class Relative(Phrase):
    """What else is so of a noun: a predicate, or a clause with a gap."""

    body: Phrase


@dataclass(frozen=True, slots=True)
class Other(Phrase):
    """ "Other than Ann". With no object, as in "someone else", it is other than the subject."""

    object: Phrase | None


@dataclass(frozen=True, slots=True)
class Joined(Phrase):
    """Nouns, predicates, complements or statements with a conjunction."""

    operator: Operator
    parts: tuple[Phrase, ...]
    marked: bool = False
    """With "both" or "either", so that its extent is plain."""
    doubt: str = ""
    link: str = ""
    """The word or the sign between the parts, where that matters: "but", or ";"."""


@dataclass(frozen=True, slots=True)
class Not(Phrase):
    operand: Phrase
    never: bool = False
    doubt: str = ""


@dataclass(frozen=True, slots=True)
class Auxiliary(Phrase):
    words: tuple[str, ...]
    """One word, or several as in "is going to"."""
    rest: Phrase


@dataclass(frozen=True, slots=True)
class Adverb(Phrase):
    word: str
    rest: Phrase


@dataclass(frozen=True, slots=True)
class Verb(Phrase):
    """A verb with its objects and all else that follows it. After "be" the word is empty."""

    word: str
    form: Form
    items: tuple[Phrase, ...]


@dataclass(frozen=True, slots=True)
class Items(Phrase):
    """One of several things that may follow a verb, as in "in Paris or in Rome"."""

    items: tuple[Phrase, ...]


@dataclass(frozen=True, slots=True)
class Plain(Phrase):
    """A preposition, an adverb or the like, which is just part of a predicate's name."""

    word: str


@dataclass(frozen=True, slots=True)
class Compared(Phrase):
    """ "Older than", "twice as old as" or "to the left of". The next item is what the subject is compared with."""

    word: str
    """The adjective or the preposition that names the scale. It is empty in "more than"."""
    relation: str
    margin: Noun | None = None
    """ "5 years", "twice", or the "within 30 days" of "within 30 days of"."""
    counted: tuple[Word, ...] = ()
    """ "Books", in "more books than"."""
    is_stronger: bool = False
    """It says more than the relation, as "much older than" and "immediately before" do."""


@dataclass(frozen=True, slots=True)
class Ranked(Phrase):
    """ "The oldest", "third", or "the second from the left"."""

    word: str
    """The adjective or the end that is counted from."""
    place: int = 1
    is_least: bool = False
    kind: Noun | None = None
    """ "Student in the class", in "the oldest student in the class"."""
    among: int = 0
    """The number in "of the three"."""


@dataclass(frozen=True, slots=True)
class Listing(Phrase):
    """ "There are three books: a red one, a blue one and a green one"."""

    introduction: At
    kind: tuple[Word, ...]
    members: tuple[Noun, ...]


@dataclass(frozen=True, slots=True)
class Is(Phrase):
    """What follows "be", if it is a noun phrase."""

    noun: Noun


@dataclass(frozen=True, slots=True)
class Elided(Phrase):
    """The predicate that is left out in "Bob does not"."""


@dataclass(frozen=True, slots=True)
class Closed(Phrase):
    """Words that are not opened."""

    kind: Literal["letter", "infinitive", "clause", "adjunct", "unread", "calculation"]


@dataclass(frozen=True, slots=True)
class Clause(Phrase):
    subject: Phrase
    predicate: Phrase


@dataclass(frozen=True, slots=True)
class If(Phrase):
    """A conditional between statements, or between predicates of one subject."""

    condition: Phrase
    result: Phrase
    both_ways: bool = False
    otherwise: Phrase | None = None
    doubt: str = ""
    link: str = ""


@dataclass(frozen=True, slots=True)
class Purpose(Phrase):
    """ "To vote", in a rule on what one must do for that."""

    predicate: Phrase


@dataclass(frozen=True, slots=True)
class Except(Phrase):
    """A rule with an exception. With no rule, the exception is to an earlier sentence."""

    rule: Phrase | None
    exception: Phrase
    """A noun phrase, or a statement."""
    reverses: bool = True
    """The opposite holds of the exception. Otherwise the rule merely says nothing of it."""


Role: TypeAlias = Literal["given", "concluded", "reason", "supposed", "asked", "yes", "no", "aside", "calculated"]


@dataclass(frozen=True, slots=True)
class Part(Phrase):
    """A statement, and the part that it plays. A reason is for the sentence before it."""

    role: Role
    statement: Phrase | None
    contrasts: bool = False
    """It starts with a word such as "however"."""
    doubt: str = ""
    link: str = ""
    """It is "since" for a reason that comes first, "knows" for what someone knows, "if" for a question's
    condition, and "remark" if words between commas are left out.
    """
