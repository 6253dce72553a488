"""The rules reader, on arguments written for these tests."""

import pytest

from arglogic import InputError, Passage, ask, read, similarity, verify
from arglogic.cli.display import show_argument
from arglogic.cli.terminal import capturing


@pytest.mark.parametrize(
    ("text", "caveat"),
    [
        ("Most men are mortal. Socrates is a man. So Socrates is mortal.", "cannot count like that"),
        ("Ann sings and Bob dances or Carl plays. So Ann sings.", "how far 'and' reaches beside 'or'"),
        ("If Tom calls Bob, he is happy. Tom calls Bob. So Tom is happy.", "'he' could be Tom or Bob"),
        ("Zoos are cruel. So we should close them.", "not deductive as written"),
        ("Is it wet? It rains. So it rains.", "A question states nothing"),
        ("Tom is in. The light is on. So Tom is in.", "may only announce the conclusion"),
    ],
)
def test_caveats_quote_their_sentence(text, caveat):
    (argument,) = read(text)
    (found, *_) = [note for note in argument.caveats if caveat in note]
    assert found.split('"')[1] in text


def test_sources_meanings_and_assumptions():
    (argument,) = read(Passage("If the alarm rings, Ann wakes. She didn't wake. So it didn't ring.", id="a"))
    assert str(argument) == '"the alarm rings" -> "ann wakes", ~"ann wakes" |- ~"the alarm rings"'
    assert (argument.id, argument.sources[1], argument.meanings["ann wakes"]) == ("a", "She didn't wake.", "Ann wakes")
    assert {"'she' is Ann.", "'it' is the alarm."} < set(argument.assumptions)
    assert any("whatever the tense" in note for note in argument.assumptions)


def test_a_contrapositive_rewording_scores_one():
    (a,) = read("If it rains, the street is wet. It rains. So the street is wet.")
    (b,) = read("The street’s not wet only if it isn't raining. It is raining. Hence the street is wet.")
    assert similarity(a, b).score == 1


def test_steps_and_the_whole():
    passage = Passage("If A, B. If B, C. A. So B. Therefore C.", id="x")
    assert [(step.id, str(step)) for step in read(passage)] == [
        ("x.step1", "a -> b, a |- b"),
        ("x.step2", "b -> c, b |- c"),
    ]
    assert [(whole.id, str(whole)) for whole in read(passage, steps=False)] == [("x", "a -> b, a, b -> c |- c")]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Is the high street wet?", "unknown"),
        ("If it rains, is the high street wet?", "yes"),
        ("The high street is not wet. Did it rain?", "no"),
        ("Does the old baker sing?", "yes"),
        ("Is it true that the old baker doesn't sing?", "no"),
        ("If it rains, the high street is wet.", "yes"),
    ],
)
def test_questions(question, answer):
    context = "If it rains, the high street is wet. The old baker sings."
    assert ask(*read(Passage(context, claim=question))).answer == answer


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "the text is empty"),
        ("It rains. The street is wet.", 'no conclusion\nIt ends: "The street is wet."'),
        ("Wenn es regnet, ist die Straße nass. Es regnet. Also ist die Straße nass.", "not look like English"),
        ("Si llueve, la calle está mojada. Llueve. Por lo tanto, la calle está mojada.", "not look like English"),
        ("如果下雨，街道就会湿。下雨了。所以街道湿了。", "not look like English"),
        ("p, p -> q |- q", "looks like formulas"),
        ("Nice \ud83d day. So it is.", "broken character"),
        pytest.param("It rains. " * 500_000, "limit of 200,000 characters", id="5 MB"),
        pytest.param("".join(f"So bell {n} rings. " for n in range(201)), "more steps", id="steps"),
    ],
    ids=ascii,
)
def test_unreadable_text(text, message):
    with pytest.raises(InputError) as caught:
        read(text)
    assert message in str(caught.value)


def test_an_endless_sentence_is_one_statement():
    (argument,) = read("If it rains and " * 2000 + "it snows, we stay. So we stay.")
    assert verify(argument).status == "invalid"
    assert "kept as one statement" in argument.caveats[0]


def test_a_corpus_of_loose_prose_gets_one_message(cli, write):
    rows = [f"Zoo {n} is cruel to animals." for n in range(6)] + ["Cages are small so zoos are bad."]
    outcome = cli("verify", write("zoos.csv", "\n".join(["text", *rows])), "--json")
    assert (outcome.status, len(outcome.objects), outcome.err.count("error")) == (2, 1, 1)
    assert "7 of 7 texts" in outcome.err and "--mode nli" in outcome.err


def test_a_note_has_its_kind_and_its_place_in_the_text_as_typed(cli):
    text = "**Most dogs** bark. Rex is a dog. So Rex barks."
    (note, *_) = cli("verify", "--text", text, "--json").objects[0]["notes"]
    assert (note["kind"], text[slice(*note["span"])], note["words"]) == ("closed", "Most dogs", "Most dogs")


def test_the_terminal_underlines_the_words_of_a_caveat():
    (argument,) = read("Most dogs bark. Rex is a dog. So Rex barks.")
    with capturing(coloured=True) as lines:
        show_argument(argument)
    assert "\x1b[4mMost dogs\x1b[0m bark." in lines[0]


def test_a_statement_is_one_atom_whether_or_not_its_text_quantifies():
    quantified, plain = read(["Everything is mortal. So Socrates is mortal.", "It rains. So Socrates is mortal."])
    assert str(quantified.conclusion) == '"_ is mortal"(socrates)'
    assert similarity(quantified, plain, sigma=0).score == 1


def test_the_first_bad_step_is_named():
    text = "1. All cats purr.\n2. Rex purrs.\n3. Rex is a cat. (from 1 and 2)\n4. So something is a cat."
    first, second = read(text)
    assert [verify(step).status for step in (first, second)] == ["invalid", "valid"]
    (bad,) = (note for step in (first, second) for note in step.notes if note.kind == "bad_step")
    assert text[slice(*bad.span)].startswith("Rex is a cat.")


def test_a_premise_that_the_reasoning_brings_in_is_not_believed(cli):
    context, text = "All members vote. Ann is a student.", "All students are members. So Ann votes."
    outcome = cli("verify", "--context", context, "--text", text, "--json")
    brought_in, last = outcome.objects
    assert (outcome.status, brought_in["status"], last["status"]) == (1, "invalid", "invalid")
    assert [note["words"] for note in brought_in["notes"] if note["kind"] == "brought_in"] == [
        "All students are members."
    ]


def test_ask_holds_answers_against_the_expected_ones(cli, write):
    rows = ["context,question,expected", "All cats purr. Tom is a cat.,Does Tom purr?,yes"]
    doubtful = "Most cats purr. Tom is a cat.,Does Tom purr?,unknown"
    assert cli("ask", write("a.csv", "\n".join([*rows, doubtful])), "--check").status == 0
    assert cli("ask", "a.csv", "--check", "--strict").status == 1
    outcome = cli(
        "ask", write("b.csv", "\n".join([*rows, "No cat barks.,Do some cats bark?,yes"])), "--check", "--json"
    )
    assert (outcome.status, [found["agrees"] for found in outcome.objects]) == (1, [True, False])


def test_a_countermodel_and_a_missing_premise_are_in_english(cli):
    out = cli("verify", "--text", "All cats are pets. Rex is a pet. So Rex is a cat.").out
    assert "Rex is not a cat" in out or "Nothing is a cat" in out
    assert "+ every pet is a cat" in out


@pytest.mark.parametrize("amount", ["at least 2", "at most 1", "exactly 1", "exactly 3"])
def test_a_count_is_read_back_as_a_count(cli, amount):
    out = cli("verify", "--text", f"{amount} pupils failed. So some pupil failed.").out
    assert f"read as: the number of things of which each was a pupil and failed is {amount}\n" in out


def test_a_pronoun_inside_its_own_referent():
    text = "Fighters who think they must protect others are distracted. So fighters are distracted."
    assert [verify(argument).entailed for argument in read(text)] == [False]


def test_a_name_that_is_not_said_to_be_a_person_is_not_ranked():
    (step,) = read("Ann is the tallest. Bob is taller than Cy. Paris is big. So Ann is taller than Bob.")
    assert verify(step).entailed and "Paris" not in " ".join(step.assumptions)
    (step,) = read("Ann is taller than Bob. Bob is taller than Cy. Dan sings. So Ann is the tallest.")
    assert "no others than Ann, Bob and Cy" in " ".join(step.caveats)
