"""What an open-class word can be, from LemmInflect's dictionary. A word that it lacks is taken to be regular."""

from collections.abc import Container
from functools import lru_cache
from threading import Lock
from typing import Literal, TypeAlias, cast

from lemminflect import getAllInflections, getAllLemmas

from arglogic.nl.english import words
from arglogic.nl.english.words import BE, DO, FUNCTION_WORDS, HAVE
from arglogic.nl.text import stem

Form: TypeAlias = Literal["base", "third", "past", "participle", "gerund"]
_TAGS: dict[Form, str] = {"base": "VB", "third": "VBZ", "past": "VBD", "participle": "VBN", "gerund": "VBG"}
_PARTICIPLES = {"got": "get", "proven": "prove", "proved": "prove", "lit": "light", "burnt": "burn", "learnt": "learn"}
"""Those of which the dictionary has only another form."""
_GRADED = {
    **{word: (lemma, "comparative") for word, lemma in (("better", "good"), ("worse", "bad"), ("lower", "low"))},
    **{word: (lemma, "superlative") for word, lemma in (("best", "good"), ("worst", "bad"))},
    **{f"{side}most": (side, "superlative") for side in ("left", "right", "top", "bottom")},
    **{f"{side}ernmost": (side, "superlative") for side in ("north", "south", "east", "west")},
}
_ADVERBS = words.word_set(
    "also still just only even never always often ever already sometimes seldom soon now then likely once maybe perhaps"
)
_NO_VERBS = FUNCTION_WORDS - BE - HAVE - DO

_dictionary = Lock()  # LemmInflect loads it on first use, and would load a copy in each thread that asks meanwhile


@lru_cache(maxsize=1 << 16)
def _entry(word: str) -> dict[str, tuple[str, ...]]:
    with _dictionary:
        return dict(getAllLemmas(word.lower()))


def is_known(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS or bool(_entry(word))


@lru_cache(maxsize=1 << 16)
def can_be(word: str, part_of_speech: Literal["NOUN", "ADJ", "ADV"]) -> bool:
    return word.lower() not in FUNCTION_WORDS and part_of_speech in _entry(word)


def is_adverb(word: str) -> bool:
    """Whether it can stand before a verb as an adverb."""
    if word in _ADVERBS or word in words.INFERENTIAL or word in words.EMPHASIS:
        return True
    return word not in FUNCTION_WORDS and (
        set(_entry(word)) == {"ADV"}
        or (word.endswith("ly") and (not _entry(word) or can_be(word, "ADV")) and not can_be(word, "ADJ"))
    )


@lru_cache(maxsize=1 << 16)
def graded(word: str) -> tuple[str, str] | None:
    """For "older", that is "old" and "comparative", and for "oldest", "old" and "superlative"."""
    if word in _GRADED:
        return _GRADED[word]
    lemmas = [lemma for kind in ("ADJ", "ADV") for lemma in _entry(word).get(kind, ()) if lemma != word]
    if lemmas and word.endswith(("er", "est")):
        return lemmas[0], "comparative" if word.endswith("er") else "superlative"
    return None


@lru_cache(maxsize=1 << 16)
def is_plural(word: str) -> bool:
    """Whether a verb after this noun or pronoun goes without its -s."""
    word = word.lower()
    lemmas = _entry(word).get("NOUN")
    if word in FUNCTION_WORDS or not lemmas:
        return word in words.PLURALS or (
            word not in FUNCTION_WORDS and word.endswith("s") and not word.endswith(("ss", "us", "is"))
        )
    return word in words.PLURALS or word not in lemmas or (word.endswith("s") and word[:-1] in lemmas)


def singular(noun: str, vocabulary: Container[str] = ()) -> str:
    """For a noun that the dictionary lacks, a singular in the text's own `vocabulary` is the best guess."""
    noun = noun.lower()
    if noun == "people":
        return "person"
    if lemmas := _entry(noun).get("NOUN"):
        return (lemmas[-1] if lemmas[0] == noun else lemmas[0]).lower() if is_plural(noun) else noun
    stems = [noun.removesuffix(old) + new for old, new in (("s", ""), ("es", ""), ("ies", "y")) if noun.endswith(old)]
    if known := next((stem for stem in stems if stem and stem in vocabulary), None):
        return known
    if not is_plural(noun) or f"{noun}es" in vocabulary:
        return noun
    return noun[:-2] if noun.endswith(("uses", "sses", "xes", "ches", "shes")) else noun[:-1]


@lru_cache(maxsize=1 << 16)
def word_stem(word: str) -> str:
    """The same for all forms of a word in lower case, the irregular ones too."""
    lemma = min(verb_forms(word).values(), default=word) if is_known(word) else word
    return stem(grade[0] if (grade := graded(word)) else singular(lemma))


@lru_cache(maxsize=1 << 16)
def is_person(noun: str) -> bool:
    """For a noun in the singular. It is a guess, which errs on the side of yes."""
    endings = "er", "or", "ist", "ian", "ant", "ent", "man", "ee", "eek", "mate", "son"
    return noun in words.PEOPLE | words.MALE | words.FEMALE or (
        noun.endswith(endings) and noun not in _NOT_PEOPLE and not noun.endswith("ment")
    )


_NOT_PEOPLE = words.word_set(
    "door floor order number water paper letter server computer printer river flower tower answer weather power error "
    "mirror motor sensor monitor reactor plant restaurant event tent list tree fee coffee dinner winter summer starter "
    "heater filter container climate estimate season reason lesson poison prison comparison folder trailer integer "
    "offer transfer voucher degree guarantee elephant tiger spider ant grant"
)


@lru_cache(maxsize=1 << 16)
def verb_forms(word: str) -> dict[Form, str]:
    """Each form of a verb that a word in lower case can be, with its lemma."""
    if word in _NO_VERBS or not word.replace("-", "").isalpha():
        return {}
    if word in BE:
        return {"gerund" if word == "being" else "participle" if word == "been" else "base": "be"}
    if not _entry(word):
        return _regular(word) if len(word) > 2 else {}
    forms: dict[Form, str] = {"participle": _PARTICIPLES[word]} if word in _PARTICIPLES else {}
    for lemma in _entry(word).get("VERB", ()):
        for form in _TAGS:
            if word in _inflections(lemma, form):
                forms.setdefault(form, lemma)
    return forms


def _regular(word: str) -> dict[Form, str]:
    for ending, forms in ("ed", ("past", "participle")), ("ing", ("gerund",)), ("s", ("third",)):
        if word.endswith(ending) and not word.endswith("ss") and len(word) > len(ending) + 1:
            stem = word[: -len(ending)]
            stem = stem[:-1] if ending == "s" and word.endswith(("sses", "shes", "ches", "xes")) else stem
            return dict.fromkeys(cast("tuple[Form, ...]", forms), stem)
    return {"base": word}


def inflect(lemma: str, form: Form) -> str:
    third = "es" if lemma.endswith(("s", "sh", "ch", "x")) else "s"
    regular = lemma + {"base": "", "third": third, "gerund": "ing"}.get(form, "ed")
    return next(iter(_inflections(lemma, form)), regular)


def agreeing(lemma: str, subject: str, plural: bool, past: bool = False) -> str:
    """The finite form of a verb."""
    if lemma != "be":
        return inflect(lemma, "past" if past else "base" if plural else "third")
    if subject.lower() == "i":
        return "was" if past else "am"
    return ("were" if plural else "was") if past else "are" if plural else "is"


@lru_cache(maxsize=1 << 16)
def _conjugation(lemma: str) -> dict[str, tuple[str, ...]]:
    with _dictionary:
        return dict(getAllInflections(lemma, "VERB"))


def _inflections(lemma: str, form: Form) -> tuple[str, ...]:
    table = _conjugation(lemma)
    # The dictionary leaves out a participle that equals the past.
    return tuple(table.get(_TAGS[form]) or (table.get("VBD", ()) if form == "participle" else ()))


def article(word: str) -> str:
    return "an" if word[:1].lower() in "aeiou" and not word.lower().startswith(("uni", "use", "eu")) else "a"
