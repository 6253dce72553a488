"""Put a simple predicate into the words in which a variable's meaning would have it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arglogic.nl.english import Word, lexicon, phrases, scales, words, written
from arglogic.nl.policies.thresholds import Amount, amount_of, is_amount
from arglogic.nl.policies.wording import THINGS, NotUnderstoodError

_NOUNS_FOR_EVENTS = {
    "deliver": ["delivery"],
    "arrive": ["arrival", "delivery"],
    "depart": ["departure"],
    "pay": ["payment"],
    "buy": ["purchase"],
    "purchase": ["purchase"],
    "receive": ["receipt", "delivery"],
}
_OF_ONE_THING = ("weight", "height", "length", "width", "depth")
_NOT_PLAIN = words.LOGICAL_WORDS | words.word_set("they them their he she him her this that these those other another")


@dataclass(frozen=True)
class Subject:
    names: tuple[str, ...]
    is_plural: bool = False
    as_written: str = field(default="", compare=False)

    @property
    def wordings(self) -> tuple[str, ...]:
        return (self.as_written, *self.names) if self.as_written else self.names


YOU = Subject(("you",), is_plural=True)
IT = Subject(("it", *(f"the {noun}" for noun in THINGS), *(f"your {noun}" for noun in THINGS)))


class Predicate(NamedTuple):
    auxiliaries: tuple[str, ...]
    lemma: str
    """It is empty after "be"."""
    form: lexicon.Form
    items: tuple[phrases.Phrase, ...]

    @property
    def is_past(self) -> bool:
        return self.auxiliaries[0] in ("was", "were", "did", "had") if self.auxiliaries else self.form == "past"

    @property
    def is_present(self) -> bool:
        return not self.is_past and set(self.auxiliaries) <= {"is", "are", "do", "does", "be"}

    @property
    def first_word(self) -> str:
        """After "be", it is the participle or the adjective."""
        return self.items[0].word if self.items and isinstance(self.items[0], phrases.Plain) else ""


def predicate_of(auxiliaries: tuple[str, ...], phrase: phrases.Phrase) -> Predicate:
    if isinstance(phrase, phrases.Is):
        return Predicate(auxiliaries, "", "base", (phrase.noun,))
    if not isinstance(phrase, phrases.Verb):
        raise NotUnderstoodError
    items = tuple(item for item in phrase.items if item != phrases.Items(item.at, ()))
    return Predicate(auxiliaries, lexicon.verb_forms(phrase.word).get(phrase.form, phrase.word), phrase.form, items)


def text_of(said: Sequence[Word], items: Sequence[phrases.Phrase]) -> str:
    """Words that are kept whole. They may have no logic in them, no amount, and nothing that refers back."""
    texts = []
    for item in items:
        if isinstance(item, phrases.Compared) and item.word in ("before", "after") and not item.margin:
            item = phrases.Plain(item.at, item.word)
        own = said[slice(*item.at)]
        if isinstance(item, phrases.Plain):
            own = [word for word in own if word.key == item.word][:1]
        elif not isinstance(item, phrases.Noun | phrases.Closed):
            raise NotUnderstoodError
        is_report = any(getattr(part, "kind", "") in ("clause", "unread") for part in item.walk())
        if is_report or not own or not all(map(is_plain, own)):
            raise NotUnderstoodError
        texts += [word.text for word in own]
    return written(texts)


def is_plain(word: Word) -> bool:
    is_a_word = word.key[0].isalpha() or word.key == "'s"
    return is_a_word and word.key not in _NOT_PLAIN and word.classes.isdisjoint(("NUMBER", "DATE"))


def wordings_of(subject: Subject, predicate: Predicate, rest: str) -> list[str]:
    """The verb agrees with the subject, and has no "do"."""
    first, *others = predicate.auxiliaries or ("do",)
    verb = [lexicon.inflect(predicate.lemma, predicate.form)] if predicate.lemma else []
    if first in words.DO:
        lemma, others, verb = predicate.lemma or "be", [], []
        first = lexicon.agreeing(lemma, "", subject.is_plural, predicate.is_past)
    elif first in words.BE | words.HAVE:
        first = lexicon.agreeing("be" if first in words.BE else "have", "", subject.is_plural, predicate.is_past)
    elif first not in ("can", "will", "must"):
        raise NotUnderstoodError
    return [" ".join([wording, first, *others, *verb, rest]).strip() for wording in subject.wordings]


def measured(said: Sequence[Word], subject: Subject, predicate: Predicate) -> tuple[list[str], Amount]:
    """For a predicate with one amount: the wordings of what is measured, and what is said of it."""
    lemma, items = predicate.lemma, predicate.items
    match items:
        case (phrases.Noun() as noun,) if predicate.is_present and not lemma:
            return _scale(subject, scales.scale_of(noun.scale).name if noun.scale else "", amount_of(noun))
        case (noun,) if predicate.is_present and lemma in ("weigh", "cost"):
            return _scale(subject, scales.VERBS[lemma], amount_of(noun))
        case (phrases.Compared(word=word, relation=">", margin=None, is_stronger=False), noun) if not lemma:
            scale, amount = scales.scale_of(word), amount_of(noun)
            if predicate.is_present and amount.is_exact and scale.name in ("age", *_OF_ONE_THING):
                bound = ">" if scale.sign > 0 else "<", amount.bounds[0][1]
                return _scale(subject, scale.name, amount._replace(bounds=(bound,)))
        case (*event, noun, phrases.Plain(word="ago")) if predicate.is_past and amount_of(noun).is_time:
            return times("since", _events(said, subject, predicate._replace(items=tuple(event)))), amount_of(noun)
        case (phrases.Plain(word="in"), noun) if predicate.is_present and not lemma and amount_of(noun).is_time:
            return times("before", _events(said, subject, predicate._replace(items=()))), amount_of(noun)
        case (*event, link, phrases.Noun(unit="date") as noun):
            relation = {"before": "<", "after": ">", "on": "="}.get(getattr(link, "word", ""))
            if relation and not getattr(link, "margin", None):
                statements = wordings_of(subject, predicate, text_of(said, event))
                day = Amount(((relation, amount_of(noun).bounds[0][1]),), "date")
                return [f"the date on which {statement}" for statement in statements], day
        case (*before, noun) if is_amount(noun) and not any(word.key == "within" for word in said[slice(*noun.at)]):
            if not any(isinstance(item, phrases.Compared) for item in before) and not getattr(noun, "scale", ""):
                return wordings_of(subject, predicate, f"{text_of(said, before)} #".strip()), amount_of(noun)
    raise NotUnderstoodError


def _scale(subject: Subject, scale: str, amount: Amount) -> tuple[list[str], Amount]:
    if not scale and subject in (YOU, IT):
        is_age = subject == YOU and amount.unit in ("", "years")
        scale = (
            "age" if is_age else "price" if amount.is_money else "weight" if amount.unit in ("kg", "g", "lb") else ""
        )
    if amount.unit == "pounds" and scale == "weight":
        amount = amount._replace(unit="lb")
    if scale == "age" or set(subject.wordings) == {"your age", "the age"}:
        amount = amount._replace(unit=amount.unit or "years")
    if subject == YOU and scale:
        return ["the age" if scale == "age" else f"your {scale}"], amount
    if subject.as_written == "the order" and scale == "price":  # it may have several items
        return ["the order total", "the order value"], amount
    if subject == IT and scale:
        return [
            "the age of the item" if scale == "age" else f"the {scale}",
            *(f"the {noun} {scale}" for noun in THINGS),
        ], amount
    if subject in (YOU, IT):
        raise NotUnderstoodError
    if scale:
        return [text for owner in subject.wordings for text in (f"the {scale} of {owner}", f"{owner} {scale}")], amount
    is_personal = subject.wordings[0].removeprefix("your ") in _OF_ONE_THING  # "my weight" is not the parcel's
    return list(subject.wordings[:1] if is_personal else subject.wordings), amount


def _events(said: Sequence[Word], subject: Subject, predicate: Predicate) -> list[str]:
    """The nouns for what happened to the thing, as "delivery" is for "it was delivered"."""
    if not (predicate.lemma or predicate.items or subject in (YOU, IT)):
        return list(subject.wordings)
    if not predicate.lemma and subject == IT and len(predicate.items) == 1:
        lemma = lexicon.verb_forms(predicate.first_word).get("participle", "")
    elif text_of(said, predicate.items) in ("", *IT.wordings) and subject in (YOU, IT):
        is_the_asker_s = subject == YOU and predicate.lemma in ("arrive", "deliver")
        lemma = "" if is_the_asker_s else predicate.lemma
    else:
        lemma = ""
    if not lemma:
        raise NotUnderstoodError
    return _NOUNS_FOR_EVENTS.get(lemma) or [lexicon.inflect(lemma, "gerund"), lemma]


def times(link: str, events: Sequence[str]) -> list[str]:
    """`link` is "since" or "before". Either says how far the event is, whichever way."""
    return [f"the time {way} {event}{end}" for way in (link, "to or from") for end in ("", " date") for event in events]
