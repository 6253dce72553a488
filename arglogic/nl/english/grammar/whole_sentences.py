"""Whole sentences: which of their statements are given, concluded, supposed or asked."""

from dataclasses import replace

from arglogic.nl.english import words
from arglogic.nl.english.costs import (
    FIXED_PHRASE,
    LAST_RESORT,
    MORE_USUAL,
    RARE,
    SET_PHRASE,
    UNUSUAL,
)
from arglogic.nl.english.grammar.clauses import clause
from arglogic.nl.english.grammar.rules import GUESS, Parts, last_of, may_go_on, means, rule, same
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import (
    Adverb,
    Auxiliary,
    Clause,
    Closed,
    If,
    Is,
    Joined,
    Not,
    Noun,
    Part,
    Phrase,
    Role,
)
from arglogic.nl.english.tokens import Word

means(
    "Therefore",
    True,
    "therefore|thus|hence|consequently|ergo|accordingly|∴|so|as_a_result|for_this_reason|for_that_reason",
)
means("Therefore", True, "it [then|thus|therefore|also] follows [from_this|from_that] that", "in conclusion")
means("Therefore", True, "we|i|one [can|may|must] [then|now|safely|therefore|thus] conclude|infer|deduce|derive [that]")
means(
    "Therefore",
    True,
    "[all] this|that|which means|shows|proves|implies|entails|tells_us [that]",
    "this|that|which is why",
)
means("Therefore", True, "from this|that|these_premises|these_facts|this_information", "given this|that ,")
means(
    "Therefore",
    True,
    "because_of|based_on this|that",
    "it follows , therefore|then , that",
    "as such",
    "in|by|as_a consequence",
    "Hint , then ,",
    "from [all] this|that [it] follows [:|that]",
    "it follows :",
)
means("Therefore", True, "that|this being so|the_case", "it stands to reason that", "all in all", "in sum")
means("Therefore", True, "we|i [therefore|thus|hence] conclude [that]", "given [all] these facts|premises|statements")
means("Opener", True, "Therefore [,] necessarily", "combining|from|given these|them [two|facts|two_facts|rules] ,")
means("Opener", True, "Therefore", "either way", "in either|any case", "it must be [the_case|true] that")
means(
    "Opener",
    True,
    "i|we claim|argue|maintain|contend that",
    "my|our|the conclusion|answer is [that]",
    "my|our|the claim is that",
)
means("Because", True, "because|since|given_that|seeing_that|inasmuch_as")
means("However", True, "however|but|yet|nevertheless|nonetheless|still|that_said|even_so|on_the_other_hand|conversely")
means("Opener", True, "putting it|this|everything [all] together", "to sum up", "the final answer is [that]")

# Words before a statement that do not change what it says.
means("Filler", True, "also|moreover|furthermore|additionally|besides|now|well|next|first|second|third|finally|lastly")
means(
    "Filler",
    True,
    "firstly|secondly|thirdly|fourth|fifth|similarly|likewise|indeed|yes|ok|okay|alright|sure|sorry|again|plus|actually",
    "first|last of all",
    "to begin|start with",
    "for a start",
    "what is more",
    "on top of that",
    "i am sorry|afraid [but]",
    "good news",
    "hmm",
    "first and foremost",
    "it goes without saying that",
    "the [plain|simple] fact|truth is that",
    "to find_out|answer_this|answer_that|answer_the_question|check_this|solve_this|figure_this_out",
    "please note [that]",
)
means(
    "Filler",
    True,
    "regrettably|happily|crucially|admittedly|unfortunately|fortunately|luckily|sadly|meanwhile|specifically|importantly|notably",
    "in fact|addition|particular",
    "of course",
)
means(
    "Filler",
    True,
    "as [was] stated|given|noted|mentioned|established|shown [above|earlier]",
    "we|i [also|now|already|do] know|see|have|get|obtain|are_told|are_given|established [that]",
    "note|recall|remember that",
)
means(
    "Filler",
    True,
    "it is|was [also] known|given|stated|certain|clear|evident|obvious|a_fact that",
    "it turns|turned out [that]",
)
means(
    "Filler",
    True,
    "according_to|under|per|by|based_on|from|given [the|our|this] Source",
    "the|our|this Source says|states|tells_us [that]",
)
means(
    "Source",
    True,
    "[given|above|first|second|third] policy|rule|rules|premise|premises|context|text|passage|information|facts",
)


same("Whole", "[and] [,] Sentence")


@rule("Sentence", "Statement")
def statement(at: At, found: Phrase) -> Parts:
    """In "the server is therefore down", the mark of a conclusion is inside it."""
    marked = any(isinstance(part, Adverb) and part.word in words.INFERENTIAL for part in found.walk())
    if marked and isinstance(found, Clause) and isinstance(both := found.predicate, Joined) and both.operator == "and":
        *given, drawn = (replace(found, predicate=part) for part in both.parts)
        if (
            isinstance(both.parts[-1], Adverb)
            and isinstance(found.subject, Noun)
            and found.subject.determiner in ("", "the", "pronoun")
        ):
            return *(Part(at, "given", one) for one in given), Part(at, "concluded", drawn)
    return (Part(at, "concluded" if marked and not isinstance(found, If) else "given", found),)


@rule("Sentence", "that|this|which makes Short Complement", cost=FIXED_PHRASE)
def that_makes(at: At, subject: Phrase, complement: Phrase) -> Parts | None:
    """ "That makes Ann a member" """
    is_one = isinstance(subject, Noun) and subject.determiner in ("", "the", "pronoun")
    found = Clause(At(subject.at.start, at.end), subject, Auxiliary(complement.at, ("is",), complement))
    doubt = "'makes' is read as 'shows to be', though it may mean 'causes to be'"
    return (Part(at, "concluded", found, doubt="" if isinstance(complement, Is) else doubt),) if is_one else None


means("Remark", True, "for_all|despite|in_spite_of Short", "whatever|as PLAIN+", "beyond|without [any|a] doubt")


@rule("Sentence", "Owned , Remark , Finite", cost=UNUSUAL)
def with_remark(at: At, subject: Noun, _: object, predicate: Phrase) -> Parts | None:
    """ "The tax, for all its faults, is fair" """
    made = clause(at, subject, predicate)
    return (Part(at, "given", made.value, link="remark"),) if made and subject.determiner in ("", "the") else None


@rule("Sentence", "Clause , who Finite")
def remark_on_object(at: At, main: Phrase, remark: Phrase) -> Parts | None:
    """ "Acme employs Bob, who is a spy" """
    name = last_of(main)
    if not (isinstance(name, Noun) and not name.determiner and name.words[-1].is_name and not name.plural):
        return None
    return (Part(at, "given", Joined(at, "and", (main, Clause(At(name.at.start, at.end), name, remark)), True)),)


@rule("Sentence", GUESS, cost=RARE)
def unread(at: At, found: Closed) -> Parts:
    return (Part(at, "given", found),)


@rule("Whole", "Opener [,|:] Anything", cost=3 * LAST_RESORT)
def unread_conclusion(at: At, marker: object, found: Closed) -> Parts:
    return (Part(at, "concluded", found),)


@rule("Anything", "ANY+")
def anything(at: At, _: object) -> Closed:
    return Closed(at, "unread")


@rule("Sentence", "Filler [,|:] Sentence", cost=SET_PHRASE)
def filler(at: At, _: object, parts: Parts) -> Parts:
    return parts


means("Hint", True, "then|clearly|obviously|evidently|surely|certainly", "in short|summary|other_words|this_case")


@rule("Sentence", "Hint [,|:] Sentence", cost=SET_PHRASE)
def hinted(at: At, _: object, parts: Parts) -> Parts:
    """After other sentences, "clearly" may mark a conclusion, or just stress a premise."""
    if not at.start or len(parts) > 1 or parts[0].role != "given":
        return parts
    return (replace(parts[0], doubt="this is taken as a premise, though it may be meant to follow"),)


@rule("Sentence", "However [,] Sentence", cost=SET_PHRASE)
def however(at: At, _: object, parts: Parts) -> Parts:
    return tuple(replace(part, contrasts=True) for part in parts)


@rule("Sentence", "Opener [,|:] Sentence", cost=FIXED_PHRASE)
def concluding(at: At, _: object, parts: Parts) -> Parts:
    """In "so A, and so B" both are concluded. In "so A, because B" only A is."""
    if len(parts) > 1 and parts[-1].role == "concluded" and parts[-1].at.start < parts[0].at.start:
        return parts
    if len(parts) > 1 and parts[0].link == "since":
        return parts
    return (replace(parts[0], role="concluded") if parts[0].role == "given" else parts[0]), *parts[1:]


@rule("Sentence", "Statement [,|;] [and] Therefore [,] Sentence", cost=SET_PHRASE)
def so(at: At, first: Phrase, marker: object, parts: Parts) -> Parts | None:
    gap = parts[0].at.start - first.at.end
    # In "if A, B, and so C", C is no conclusion: it stands under A.
    if (isinstance(first, If) and gap > 2 and parts[0].at.start > first.at.start) or (may_go_on(first) and gap < 2):
        return None
    if isinstance(parts[0].statement, Closed) and parts[0].statement.kind == "unread" and gap < 2:
        return None
    return Part(first.at, "given", first), *concluding(at, marker, parts)


@rule("Reasons", "Statement", GUESS)
def one_reason(at: At, found: Phrase) -> Phrase:
    return found


@rule("Reasons", "Conditional [,] and Because|That Reasons", cost=MORE_USUAL)
def reasons(at: At, first: Phrase, _: object, more: Phrase) -> Joined:
    return Joined(at, "and", (first, more), marked=True)


means("That", True, "that")
means("As", True, "as", cost=UNUSUAL)


@rule("Sentence", "Because|As Reasons , Sentence", cost=SET_PHRASE)
def since(at: At, marker: object, reason: Phrase, parts: Parts) -> Parts | None:
    return (
        None if parts[0].contrasts else (Part(reason.at, "given", reason, link="since"), *concluding(at, marker, parts))
    )


@rule(
    "Sentence",
    "Statement [,|;] Because Reasons",
    "Statement ,|; For Reasons",
    f"{GUESS} [,] Because Reasons",
    cost=MORE_USUAL,
)
def because(at: At, claim: Phrase, _: object, reason: Phrase) -> Parts | None:
    has_comma = reason.at.start - claim.at.end > 1
    if not has_comma and (
        isinstance(claim, If) or (isinstance(end := last_of(claim), Closed) and end.kind == "clause")
    ):
        return None
    denied = not has_comma and any(isinstance(part, Not) for part in claim.walk())
    doubt = "'not … because' may deny only the reason" if denied else ""
    return Part(reason.at, "given", reason), Part(claim.at, "concluded", claim, doubt=doubt)


means("For", True, "for|as|after_all_,", cost=UNUSUAL)
means("Explains", True, "this|that is|holds|follows [so|true] because|since|from_the_fact_that", "after all", "because")
means("Explains", True, "the|my|our reason|reasons is|are [that|as_follows]", "here is why", "why [not|is_that|so]")


@rule("Sentence", "Explains [,|:] Reasons?", cost=SET_PHRASE)
def explains(at: At, _: object, reason: Phrase | None) -> Parts:
    return (Part(at, "reason", reason),)


@rule("Sentence", "[let_us] suppose|assume|imagine [that] Statement", "let us say [that] Statement", cost=FIXED_PHRASE)
def suppose(at: At, found: Phrase) -> Parts:
    return (Part(at, "supposed", found),)


@rule("Sentence", "i|we think|believe [that] Statement", cost=SET_PHRASE)
def opinion(at: At, found: Phrase) -> Parts:
    return (Part(at, "given", found, doubt="what the writer thinks is read as asserted"),)


@rule("Sentence", "Subject Knows [that] Statement", cost=SET_PHRASE)
def knowledge(at: At, subject: Phrase, _: object, found: Phrase) -> Parts | None:
    """What someone knows is so. Only a compound is taken out, as a simple "Ann knows that A" may be needed whole."""
    is_term = isinstance(subject, Noun) and subject.determiner in ("", "the", "pronoun")
    is_compound = isinstance(found, If) or (isinstance(found, Joined) and found.operator == "or" and found.marked)
    return (Part(at, "given", found, link="knows"),) if is_term and is_compound else None


means(
    "Knows", True, "[also] know|knows|knew|realize|realizes|realized|realises|realised|understands|understood|learned"
)


@rule("Sentence", "Otherwise Conditional", cost=SET_PHRASE)
def otherwise(at: At, _: object, found: Phrase) -> Parts:
    """The condition is that of the sentence before."""
    return (Part(at, "given", If(at, Closed(At(at.start, at.start), "adjunct"), found)),)


# Answers, and talk about the reasoning itself

means("Reply", "yes", "yes|true|correct")
means("Reply", "no", "no|false|incorrect")


@rule("Sentence", "Reply", "Reply ,|:|; Sentence", cost=FIXED_PHRASE)
def reply(at: At, role: Role, parts: Parts = ()) -> Parts:
    """A yes or a no answers the question that the text has asked."""
    return Part(at, role, None), *(concluding(at, None, parts) if parts else ())


means(
    "Examine",
    True,
    "determine|check|decide|find_out|find|figure_out|see|work_out|evaluate|analyze|analyse|examine|verify|know",
)


means("Task", True, "Examine", "compare|identify|apply|calculate|compute|combine|review|convert")
means(
    "Reason",
    True,
    "Task",
    "think|reason|work|go|break|look|start|begin|solve|walk|list|consider|proceed|explain|help",
)


@rule("Sentence", "we|i need|want|have to Task ANY+", "we are asked ANY+", cost=FIXED_PHRASE)
@rule("Sentence", "i|we will [first|now|then] Reason ANY+", cost=FIXED_PHRASE)
@rule("Sentence", "the question|task|goal is|asks whether|if|to ANY+", cost=FIXED_PHRASE)
@rule("Sentence", "Task the|each|whether|if|what|which|how|this|these|all|your ANY+", cost=SET_PHRASE)
@rule("Sentence", "here is|are how|my|the_steps|the_reasoning|a_breakdown|the_breakdown ANY+", cost=FIXED_PHRASE)
@rule("Sentence", "here is|are the_steps|the_reasoning|the_breakdown|my_reasoning", "step by step")
@rule("Sentence", "qed|q.e.d.|done|sure|okay|ok|alright|sorry|hmm|of_course|certainly", "good|great question")
@rule("Sentence", "[i] hope this|that helps", "thanks|thank_you for ANY+", cost=FIXED_PHRASE)
@rule("Sentence", "[i_would_be] happy|glad to help [you|with_that]", cost=FIXED_PHRASE)
def aside(at: At, *_: object) -> Parts:
    return (Part(at, "aside", None),)


@rule("Sentence", "let us|me ANY+", cost=FIXED_PHRASE)
def let_us(at: At, said: tuple[Word, ...]) -> Parts | None:
    """It may not swallow a supposition, or a conclusion that comes later in its sentence."""
    supposes = said[0].key in ("suppose", "assume", "imagine", "say", "call", "define", "conclude")
    goes_on = any(word.key in ("so", "therefore", "thus", "hence", ":", ";") for word in said)
    return None if supposes or goes_on else aside(at)


# No rule above makes a conclusion or a reason without one of these, or without a `Reply` as the last word.
means("Signal", True, "Opener", "Because", "Explains", "that|this|which makes", ",|; For", "As ANY+ ,", "Reply ,|:|;")
