"""The llm reader, through the real openai client and a loopback server."""

import json
import re
import threading

import pytest
from arglogic.nl.readers.llm.replies import formula_lines

from arglogic import LLM, InputError, LLMReader, Passage, ask, mark, read, similarity, verify
from tests.llm_server import completion

TEXT = "All men are mortal. Socrates is a man. So Socrates is mortal."
FORMULAS = {
    "All men are mortal.": "∀x (Man(x) → Mortal(x))",
    "Socrates is a man.": "Man(socrates)",
    "Socrates is mortal.": "Mortal(socrates)",
}


def translating(formulas, together=None):
    """A model that knows these sentences. It may know others when it gets several at once."""

    def reply(request):
        lines = request["messages"][-1]["content"].removeprefix("New text.\n").splitlines()
        known = formulas | (together or {}) if lines[1:] else formulas
        return completion("\n".join(known.get(re.sub(r"^\d+\. ", "", line), "no idea") for line in lines))

    return [reply]


@pytest.fixture
def reader(server):
    return LLMReader(LLM("small", base_url=server.url))


@pytest.fixture
def run(cli, server):
    return lambda *arguments: cli(*arguments, "--reader", "llm", "--base-url", server.url)


def test_an_encoding_has_the_vocabulary_of_the_rules_reader(run, server, reader):
    server.replies = translating(FORMULAS)
    outcome = run("verify", "--text", TEXT, "--strict")
    assert outcome.status == 0
    assert "read as: every man is mortal" in outcome.out and "3 calls, 360 tokens" in outcome.err
    (by_model,), (by_rules,) = read(TEXT, reader), read(TEXT)
    assert by_model == by_rules and mark(by_model, by_rules).equivalent


def test_a_statement_is_one_atom_across_readers(server, reader):
    server.replies = translating({"The dog barks.": "Barks(dog)", "Ann owns a car.": "OwnsCar(ann)"})
    text = "The dog barks. So Ann owns a car."
    assert similarity(*read(text, reader), *read(text)).score == 1


def test_the_premises_are_encoded_before_the_conclusion_is_seen(server, reader):
    server.replies = translating(FORMULAS)
    (argument,) = read("Socrates is mortal, because all men are mortal. Socrates is a man.", reader)
    assert verify(argument).status == "valid"
    assert ["Socrates is mortal" in json.dumps(request) for request in server.requests] == [False, False, True]
    assert "because" not in json.dumps(server.requests)


def test_steps_and_questions_come_from_the_text(server, reader):
    server.replies = translating(FORMULAS | {"Is Socrates mortal.": "Mortal(socrates)"})
    steps = read("1. All men are mortal.\n2. Socrates is a man.\n3. Socrates is mortal. (from 1)", reader)
    assert [(len(step.premises), verify(step).status) for step in steps] == [(1, "invalid")]
    asked = Passage("All men are mortal. Socrates is a man.", claim="Is Socrates mortal?")
    assert ask(*read(asked, reader)).answer == "yes"


def test_the_model_picks_a_conclusion_that_no_word_marks(server, reader):
    server.replies = [completion({"sentence": 1}), *translating(FORMULAS)]
    (argument,) = read("Socrates is mortal. All men are mortal. Socrates is a man.", reader)
    assert (verify(argument).status, [note.words for note in argument.notes if note.kind == "doubt"]) == (
        "valid",
        ["Socrates is mortal."],
    )


@pytest.mark.parametrize(
    ("sentence", "formula", "kind", "said", "words"),
    [
        ("Socrates is a man.", "Man(wiseSocrates)", "near_miss", "one thing under two names", "So Socrates is mortal."),
        ("Socrates is a man.", "Man(socrates, socrates)", "symbols", "with 1 and with 2", "Socrates is a man."),
        ("All men are mortal.", "Man(x) → Mortal(x)", "symbols", "variable x", "All men are mortal."),
        ("All men are mortal.", "∀x Mortal(x)", "wording", "lacks 'men'", "men"),
        ("Socrates is a man.", "Man(socrates) ∧ Wise(socrates)", "wording", "has Wise", "Socrates is a man."),
        ("Socrates is a man.", "Man(plato)", "wording", "has plato", "Socrates is a man."),
        ("Socrates is a man.", "¬Man(socrates)", "wording", "has a 'not'", "Socrates is a man."),
        ("All men are mortal.", "∀x (Mortal(x) → Man(x))", "disagreement", '"every man is', "All men are mortal."),
        ("Socrates is a man.", "no idea", "unread", "gave no formula", "Socrates is a man."),
    ],
)
def test_a_slip_is_a_caveat_with_its_span(server, reader, sentence, formula, kind, said, words):
    server.replies = translating(FORMULAS | {sentence: formula})
    (argument,) = read(TEXT, reader)
    assert (kind, words) in [(n.kind, TEXT[slice(*n.span)]) for n in argument.notes if said in n.text]


@pytest.mark.parametrize(
    ("premise", "conclusion", "first", "second"),
    [
        ("Ann was rich.", "Ann is rich.", "WasRich(ann)", "IsRich(ann)"),
        ("Ann has two dogs.", "Ann has three dogs.", "HasDogs(ann)", "HasDogs(ann)"),
        ("The key is under the box.", "The key is in the box.", "In(key, box)", "In(key, box)"),
        ("Ann is a cook.", "Ann cooks.", "Cook(ann)", "Cook(ann)"),
        ("Ann sings or dances, or whatever.", "Ann sings.", "Sings(ann) ∧ Dances(ann)", "Sings(ann)"),
    ],
)
def test_no_bad_argument_passes_without_a_caveat(server, reader, premise, conclusion, first, second):
    server.replies = translating({premise: first, conclusion: second})
    (argument,) = read(f"{premise} So {conclusion}", reader)
    assert argument.caveats or not verify(argument)


def test_a_statement_may_be_a_bare_atom(server, reader):
    server.replies = translating(
        {"If it rains, it pours.": "Rains → Pours", "It rains.": "Rains", "It pours.": "Pours"}
    )
    assert verify(*read("If it rains, it pours. It rains. So it pours.", reader)).status == "valid"


def test_a_dropped_not_is_a_caveat(server, reader):
    server.replies = translating(FORMULAS | {"Socrates is not a man.": "Man(socrates)"})
    (argument,) = read(TEXT.replace("is a", "is not a"), reader)
    assert [note.words for note in argument.notes if note.kind == "wording"] == ["not"]


def test_grouping_words_otherwise_is_no_disagreement(server, reader):
    formulas = {"Ann likes Bob and Sue.": "Likes(ann, sue) ∧ Likes(ann, bob)", "Ann likes Bob.": "Likes(ann, bob)"}
    server.replies = translating(formulas)
    assert read("Ann likes Bob and Sue. So Ann likes Bob.", reader)[0].caveats == ()


def test_samples_that_disagree_fail_strict(run, server):
    server.replies = translating(FORMULAS)
    assert run("verify", "--text", TEXT, "--strict", "--samples", 3).status == 0
    server.replies = translating(FORMULAS, together={"All men are mortal.": "∃x (Man(x) ∧ Mortal(x))"})
    outcome = run("verify", "--text", TEXT, "--strict", "--samples", 2, "--json", "--model", "other")
    assert (outcome.status, outcome.objects[0]["status"]) == (1, "valid")
    assert outcome.objects[0]["caveats"] == [
        "The encodings disagree: here the conclusion follows, and in encoding 2 the conclusion is left open."
    ]


@pytest.mark.parametrize(
    ("first", "fault"),
    [("Sings(ann) ^ Sings(ann)", "'^'"), ("Ann sings.", "must be 1 formula"), ("", "is empty"), (None, "is empty")],
)
def test_a_malformed_reply_goes_back_with_its_error(server, reader, first, fault):
    server.replies = [completion(first), completion("Sings(ann)")]
    assert str(read("So Ann sings.", reader)[0].conclusion) == '"_ sings"(ann)'
    assert fault in server.requests[1]["messages"][-1]["content"]


def test_repairs_are_bounded(server, reader):
    server.replies = [completion("no")]
    with pytest.raises(InputError, match="no usable reply in 3 attempts"):
        read("So Ann sings.", reader)
    assert len(server.requests) == 3
    server.replies = [completion("Sings(ann)")]  # a dead end is not kept, so a mended server gets its chance
    assert len(read("So Ann sings.", reader)) == 1


@pytest.mark.parametrize(
    "frame",
    [
        "Sure:\n```\n%s\n```",
        "<think>Dances(ann)</think>**Formula:** `%s`.",
        "1. %s",
        "```\nDances(ann)\n```\nBetter:\n```\n%s\n```",
        "The formula is: **%s**",
        '{"formula": "%s"}',
    ],
)
def test_a_formula_with_text_around_it(server, reader, frame):
    server.replies = [completion(frame % "Sings(ann)")]
    assert (str(read("So Ann sings.", reader)[0].conclusion), len(server.requests)) == ('"_ sings"(ann)', 1)


def test_requests_overlap_and_keep_their_order(server, reader):
    together = threading.Barrier(4)

    def echo(request):
        together.wait(20)
        return completion(f"Ticks(clock{re.search('[0-9]', request['messages'][-1]['content'])[0]})")

    server.replies = [echo]
    found = read([f"So clock {n} ticks." for n in range(8)], reader)
    assert [argument.conclusion.terms[0].text for argument in found] == [f"clock {n}" for n in range(8)]


@pytest.mark.parametrize(
    ("reply", "line"),
    [
        ("exists x: Dog(x)", "exists x: Dog(x)"),
        ("forall x: Dog(x)", "forall x: Dog(x)"),
        ("total = 2*3*4", "total = 2*3*4"),
        ("**Premise 1:** `total = 2*3`", "total = 2*3"),
        ("$price > 5$", "price > 5"),
        ("$5 < price ∧ price < $9", "$5 < price ∧ price < $9"),
        ("bags: integer; bags ≥ 2", "bags: integer; bags ≥ 2"),
        ("- Dog(rex)", "- Dog(rex)"),
    ],
)
def test_cleaning_a_reply_never_changes_its_formula(reply, line):
    assert list(formula_lines(reply, "Some dog barks.", False)) == [line]


@pytest.mark.parametrize(("share", "status", "caveats"), [("15%", "valid", 0), ("5%", "invalid", 1)])
def test_a_model_may_write_arithmetic(server, reader, share, status, caveats):
    formulas = {
        "The fee is 15% of the price.": f"fee = {share} * price",
        "The price is $80.": "price = $80",
        "The fee is $12.": "fee = $12",
    }
    server.replies = translating(formulas)
    (argument,) = read("The fee is 15% of the price. The price is $80. So the fee is $12.", reader)
    assert verify(argument).status == status
    assert sum("the formula has 5%" in caveat for caveat in argument.caveats) == caveats
