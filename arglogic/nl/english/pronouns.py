"""Find what each pronoun stands for."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arglogic.nl.english import lexicon, words
from arglogic.nl.english.parsing import Parsed, leaves, subjects
from arglogic.nl.english.phrases import Clause, Closed, Is, Joined, Noun, Phrase, Verb
from arglogic.nl.english.tokens import Word

_REACH = 12  # nouns that stay in mind; it also keeps the time linear
FAMILY = {
    **dict.fromkeys(("he", "him", "his"), "he"),
    **dict.fromkeys(("she", "her"), "she"),
    **dict.fromkeys(("it", "its"), "it"),
    **dict.fromkeys(("they", "them", "their"), "they"),
}


class Link(NamedTuple):
    referent: Phrase | None
    rivals: tuple[Phrase, ...] = ()
    """All that it could stand for, if that is more than one thing, or if it is left as it is."""


class _Candidate(NamedTuple):
    noun: Phrase
    wording: tuple[str, ...]
    families: frozenset[str]
    is_subject: bool
    sentence: int


class _Pronoun(NamedTuple):
    position: int
    key: str
    clause: Clause | None
    is_subject: bool
    keys: tuple[tuple[str, str], ...]
    """Of the predicates in its clause."""
    sentence: int

    @property
    def family(self) -> str:
        return FAMILY[self.key]


def resolve(text: Sequence[Word], sentences: Sequence[Parsed]) -> dict[int, Link]:
    """By the position of each pronoun, and of each "the N" that takes up an "a N" of its own sentence."""
    resolver = _Resolver(text, sentences)
    for number, sentence in enumerate(sentences):
        resolver.take(number, sentence)
    resolver.keep_repeated_objects()
    return resolver.links


def is_quantified(noun: Phrase) -> bool:
    return isinstance(noun, Noun) and (
        noun.determiner not in ("", "the", "pronoun", "gap") or (not noun.determiner and bool(noun.plural))
    )


class _Resolver:
    def __init__(self, text: Sequence[Word], sentences: Sequence[Parsed]) -> None:
        self._text, self._sentences = text, sentences
        self.links: dict[int, Link] = {}
        self._recent: deque[_Candidate] = deque(maxlen=_REACH)
        self._left_open: set[object] = set()
        self._unnamed: set[str] = set()
        self._said: defaultdict[object, set[int]] = defaultdict(set)
        """For a subject and a predicate, the sentences that have them."""
        self._phrases = [[phrase for part in sentence.parts for phrase in part.walk()] for sentence in sentences]
        self._has_pronouns = any(word.key in FAMILY for word in text)
        for number, phrases in enumerate(self._phrases if self._has_pronouns else ()):
            for clause in (phrase for phrase in phrases if isinstance(phrase, Clause)):
                for noun in subjects(clause.subject):
                    self._note_said(self._wording(noun), clause, number)

    def take(self, number: int, sentence: Parsed) -> None:
        phrases = self._phrases[number]
        self._link_descriptions(phrases)
        if not self._has_pronouns:
            return
        clauses = [phrase for phrase in phrases if isinstance(phrase, Clause)]
        candidates = (candidate for candidate in self._candidates(phrases, clauses, number) if candidate.families)
        own = sorted(candidates, key=lambda candidate: candidate.noun.at.start)
        unnamed = set()  # in "if he has a fever, he rests", the second "he" is the first, and not the fever
        for position in range(*sentence.at):
            if family := FAMILY.get(self._text[position].key):
                clause = next((c for c in reversed(clauses) if c.at.start <= position < c.at.end), None)
                is_done = self._text[position].key == "it" and self._text[position - 1].key in (*words.DO, "done")
                link = (
                    Link(None)
                    if family in unnamed or (is_done and not _is_subject_of(clause, position))
                    else self._link(position, family, clause, own, number)
                )
                self.links[position] = link
                if not link.referent and family in ("he", "she"):
                    unnamed.add(family)
                if link.referent and clause and clause.subject.at.start == position:
                    self._note_said(self._wording(link.referent), clause, number)
        spoken_of = [self.links[position].referent for position in range(*sentence.at) if position in self.links]
        for candidate in (*own, *(c._replace(sentence=number) for c in list(self._recent) if c.noun in spoken_of)):
            for earlier in [other for other in self._recent if other.wording == candidate.wording]:
                self._recent.remove(earlier)
            self._recent.append(candidate)

    def keep_repeated_objects(self) -> None:
        """In "if she has a dog, she walks it; she does not walk it", both say the same with the same "it"."""
        uses: defaultdict[tuple[str, str], list[tuple[int, Parsed]]] = defaultdict(list)
        for sentence in self._sentences:
            for position in range(sentence.at.start + 1, sentence.at.end):
                forms = lexicon.verb_forms(self._text[position - 1].key)
                if self._text[position].key in ("it", "him", "them") and forms and position in self.links:
                    uses[min(forms.values()), self._text[position].key].append((position, sentence))
        for found in uses.values():
            referents = [(self.links[position].referent, sentence) for position, sentence in found]
            bound = [noun for noun, sentence in referents if noun and _is_new_in(noun, sentence)]
            if bound and len(bound) < len(found):
                self.links |= {position: Link(None, (bound[0],)) for position, _ in found}

    def _link_descriptions(self, phrases: list[Phrase]) -> None:
        """ "If a customer pays, the customer gets a receipt." """
        nouns = sorted((phrase for phrase in phrases if isinstance(phrase, Noun)), key=lambda noun: noun.at.start)
        classed = {phrase.noun.at for phrase in phrases if isinstance(phrase, Is)}
        general = [
            noun for noun in nouns if is_quantified(noun) and noun.at not in classed and noun.determiner != "number"
        ]
        for noun in nouns if general else ():
            if noun.determiner == "the" and len(noun.words) == 1 and not (noun.owner or noun.modifiers):
                head = lexicon.singular(noun.words[0].key)
                for earlier in general:
                    same = (
                        lexicon.singular(earlier.words[-1].key) == head
                        if earlier.words
                        else head == ("person" if earlier.personal else "thing")
                    )
                    if same and earlier.at.start < noun.at.start:
                        self.links[noun.at.start] = Link(earlier)

    def _candidates(self, phrases: list[Phrase], clauses: list[Clause], number: int) -> Iterator[_Candidate]:
        subject_places = {noun.at for clause in clauses for noun in (clause.subject, *subjects(clause.subject))}
        classed = {phrase.noun.at for phrase in phrases if isinstance(phrase, Is)}
        classed -= {p.at for c in clauses if self._wording(c.subject) == ("there",) for p in c.predicate.walk()}
        places = {
            item.at
            for p in phrases
            if isinstance(p, Verb)
            for item in p.items
            if self._text[item.at.start - 1].key in ("in", "near", "at", "from", "to")
        }
        for phrase in phrases:
            is_subject = phrase.at in subject_places
            if isinstance(phrase, Joined) and is_subject and phrase.operator == "and":
                yield _Candidate(phrase, self._wording(phrase), frozenset({"they"}), True, number)
            elif isinstance(phrase, Noun) and phrase.at not in classed and phrase.at.start not in self.links:
                families = _families(phrase, is_subject, phrase.at in places)
                yield _Candidate(phrase, self._wording(phrase), families, is_subject, number)

    def _link(self, position: int, family: str, clause: Clause | None, own: list[_Candidate], number: int) -> Link:
        """What the pronoun at a position stands for. `own` are the nouns of its sentence, which has this number.

        A quantifier of its own sentence binds it, if one fits. Otherwise it is a noun earlier in the sentence, or
        failing that in the sentences before. One that nothing fits is left open, and so are its repeats.
        """
        keys = tuple(leaf.key for leaf in leaves(clause.predicate)) if clause else ()
        pronoun = _Pronoun(position, self._text[position].key, clause, _is_subject_of(clause, position), keys, number)
        use = family, pronoun.is_subject, *keys
        if use in self._left_open and not any(is_quantified(candidate.noun) for candidate in own):
            return Link(None)
        before = [candidate for candidate in own if candidate.noun.at.start < position]
        near = self._fitting(pronoun, before, family)
        if link := self._bound(pronoun, near) or _singular_their(pronoun, before, near):
            return link
        options = self._narrowed(pronoun, near or self._far(pronoun, own), before, in_sentence=bool(near))
        if not options:
            self._left_open.add(use)
            self._unnamed |= {family} & {"he", "she"}
            return Link(None)
        return _choice(options, self._confirmed(pronoun, options), clause, family, in_sentence=bool(near))

    def _fitting(self, pronoun: _Pronoun, candidates: Sequence[_Candidate], family: str) -> list[_Candidate]:
        """One for each wording."""
        by_wording = {}
        for candidate in candidates:
            if family in candidate.families and not self._is_ruled_out(candidate, pronoun):
                by_wording[candidate.wording] = candidate
        return list(by_wording.values())

    def _confirmed(self, pronoun: _Pronoun, candidates: list[_Candidate]) -> list[_Candidate]:
        """Those of which another sentence says what is said of the pronoun."""
        if not pronoun.is_subject:
            return []
        return [
            candidate
            for candidate in candidates
            if any(self._said[candidate.wording, key] - {pronoun.sentence} for key in pronoun.keys)
        ]

    def _bound(self, pronoun: _Pronoun, near: list[_Candidate]) -> Link | None:
        """To a quantified subject, unless it is the "it" of "it rains", or a person has been named since."""
        subjects_before = [candidate.noun for candidate in near if candidate.is_subject]
        quantified = list(filter(is_quantified, subjects_before))
        if not quantified or self._is_impersonal(pronoun, words.WEATHER):
            return None
        if pronoun.family in ("he", "she") and not is_quantified(subjects_before[-1]):
            return None
        return Link(quantified[0], tuple(quantified) if len(quantified) > 1 else ())

    def _far(self, pronoun: _Pronoun, own: list[_Candidate]) -> list[_Candidate]:
        """The nouns of earlier sentences, or else a subject that comes later in its own."""
        earlier = self._fitting(pronoun, self._recent, pronoun.family)
        if earlier or not pronoun.is_subject:
            return list(filter(_outlasts_its_sentence, earlier)) or earlier
        return self._fitting(pronoun, [candidate for candidate in own if candidate.is_subject], pronoun.family)

    def _narrowed(
        self, pronoun: _Pronoun, options: list[_Candidate], before: list[_Candidate], in_sentence: bool
    ) -> list[_Candidate]:
        """Where a pronoun may well stand for none of the options, only one that is confirmed counts."""
        if pronoun.family in ("it", "they") and not self._confirmed(pronoun, options):
            # A firm has a name too, and one person can be "they".
            named = self._fitting(pronoun, [*self._recent, *before], "name")
            options = self._confirmed(pronoun, named) or options or (named if pronoun.family == "they" else [])
        may_be_impersonal = self._is_impersonal(pronoun, words.WEATHER | words.WEATHER_OR_THING)
        is_still_unnamed = pronoun.family in self._unnamed and not in_sentence  # a "he" who was nobody known
        return self._confirmed(pronoun, options) if may_be_impersonal or is_still_unnamed else options

    def _is_ruled_out(self, candidate: _Candidate, pronoun: _Pronoun) -> bool:
        at, position, clause = candidate.noun.at, pronoun.position, pronoun.clause
        if at.start <= position < at.end:  # only "everyone who loves their dog" can hold its own pronoun
            return not is_quantified(candidate.noun)
        owner = getattr(candidate.noun, "owner", None)
        if owner and FAMILY.get(self._text[owner.at.start].key) == FAMILY[self._text[position].key] != "it":
            return True  # "he" is not "his boss"
        if not clause:
            return False
        if pronoun.is_subject:  # "she is in Rome" is not about Rome
            return clause.at.start <= at.start < clause.at.end
        # "Tom likes him" is not about Tom twice.
        is_object = any(
            isinstance(p, Verb) and any(i.at == (position, position + 1) for i in p.items[:1])
            for p in clause.predicate.walk()
        )
        subject = self.links.get(clause.subject.at.start, Link(None)).referent or clause.subject
        return is_object and candidate.wording == self._wording(subject)

    def _is_impersonal(self, pronoun: _Pronoun, said: frozenset[str]) -> bool:
        """As in "it rains", "it is hard to say" and "it was Ann"."""
        if pronoun.key != "it" or not pronoun.is_subject:
            return False
        inner = list(pronoun.clause.predicate.walk()) if pronoun.clause else []
        extraposed = any(isinstance(p, Closed) and p.kind in ("infinitive", "clause") for p in inner)
        cleft = any(isinstance(p, Is) and not p.noun.determiner and p.noun.words[-1].is_name for p in inner)
        return any(
            lemma in said or (lemma == "be" and (word in said or extraposed or cleft)) for lemma, word in pronoun.keys
        )

    def _note_said(self, subject: tuple[str, ...], clause: Clause, number: int) -> None:
        for leaf in leaves(clause.predicate):
            self._said[subject, leaf.key].add(number)

    def _wording(self, phrase: Phrase) -> tuple[str, ...]:
        return tuple(word.key for word in self._text[phrase.at.start : phrase.at.end])


def _singular_their(pronoun: _Pronoun, before: list[_Candidate], near: list[_Candidate]) -> Link | None:
    """As in "Sam lost their key"."""
    if pronoun.key != "their" or not pronoun.clause:
        return None
    people = (c for c in before if not c.families.isdisjoint(("he", "she")) and "it" not in c.families)
    subject = next((person.noun for person in people if person.noun.at == pronoun.clause.subject.at), None)
    if not subject or is_quantified(subject):
        return None
    return Link(subject, (subject, *(candidate.noun for candidate in near)) if near else ())


def _outlasts_its_sentence(candidate: _Candidate) -> bool:
    """The "a customer" of an earlier rule is nobody in particular."""
    return not is_quantified(candidate.noun) or (
        "they" in candidate.families and getattr(candidate.noun, "plural", True)
    )


def _choice(
    options: list[_Candidate], confirmed: list[_Candidate], clause: Clause | None, family: str, in_sentence: bool
) -> Link:
    """A candidate is `confirmed` if another sentence says of it what the pronoun's clause says."""
    if len(options) == 1:
        return Link(options[0].noun)
    latest = [option for option in options if option.sentence == options[-1].sentence]
    if len(confirmed) == 1 and (family == "it" or (not in_sentence and confirmed == latest)):
        return Link(confirmed[0].noun)
    preferences = (
        [option for option in options if clause and option.noun.at == clause.subject.at],
        confirmed if len(confirmed) == 1 else [],
        [option for option in latest if option.is_subject],
        latest,
    )
    best = next(filter(None, preferences))
    return Link(best[0 if in_sentence else -1].noun, tuple(option.noun for option in options[-4:]))


def _is_subject_of(clause: Clause | None, position: int) -> bool:
    return bool(clause and clause.subject.at == (position, position + 1))


def _is_new_in(noun: Phrase, sentence: Parsed) -> bool:
    return isinstance(noun, Noun) and noun.determiner == "a" and sentence.at.start <= noun.at.start < sentence.at.end


def _families(noun: Noun, is_subject: bool, is_place: bool) -> frozenset[str]:
    """The pronouns that could stand for a noun. A "name" may be of a person, a place or a firm."""
    if noun.determiner in ("pronoun", "gap", "only") or (noun.determiner == "number" and not is_subject):
        return frozenset()
    if not noun.words:
        return frozenset(
            {"he", "she", "they"} if noun.personal else {"it", "they"} if noun.determiner != "the" else {"it"}
        )
    word = noun.words[-1]
    head = lexicon.singular(word.key)
    if head in words.TIMES | {"case"} or (
        not noun.determiner and not is_subject and not word.is_name and not noun.plural
    ):
        return frozenset()
    if noun.plural and not (word.is_name and noun.determiner == "" and not is_subject):
        return frozenset({"they"})
    named = not noun.determiner and (word.is_name or is_subject)
    if named and is_place and head not in words.MALE | words.FEMALE:
        return frozenset({"name"})
    genders = (
        {"he"}
        if {head, noun.words[0].key} & words.MALE
        else {"she"}
        if {head, noun.words[0].key} & words.FEMALE
        else {"he", "she"}
    )
    if named:
        is_thing = lexicon.can_be(word.key, "NOUN") and len(genders) > 1
        return frozenset(genders | ({"it"} if is_thing else {"name"}))
    if lexicon.is_person(head):
        sure = head in words.PEOPLE | words.MALE | words.FEMALE
        return frozenset(
            genders
            | ({"they"} if is_quantified(noun) else {"name"})
            | (set() if sure and head not in ("baby", "child") else {"it"})
        )
    return frozenset(
        {"it"}
        | (genders if head in words.PETS or (is_subject and not (lexicon.is_known(head) or word.is_name)) else set())
        | ({"they"} if is_quantified(noun) and is_subject else set())
    )
