"""Adaptation by analogy, on WordNet and on a few assertions in ConceptNet's format."""

import gzip
import os

import pytest

from arglogic import InputError, adapt, load, load_knowledge
from arglogic.retrieval.phrases import replaced
from tests.graphs import link

EDGES = """dog IsA pet, cat/n/wn/animal IsA pet, dog AtLocation kennel, cat AtLocation basket, dog Desires bone,
cat Desires sardine, tail PartOf dog, tail PartOf cat, dog RelatedTo owner, cat RelatedTo witch, moon Causes tide"""
ASSERTIONS = (
    "".join(
        f"/a/[]\t/r/{relation}\t/c/en/{start}\t/c/en/{end}\t{{}}\n"
        for start, relation, end in map(str.split, EDGES.split(","))
    )
    + "/a/[]\t/r/IsA\t/c/fr/chien\t/c/en/pet\t{}\n"
)


@pytest.fixture(scope="module")
def wordnet():
    return load_knowledge(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))


def test_paths_are_carried_over(cli, write):
    graph = write("g.json", link("The owner's dog has a tail and wants bones.", "Dogs need a kennel."))
    command = "adapt", graph, "--to", "cats", "--knowledge", write("k.csv.gz", gzip.compress(ASSERTIONS.encode()))
    outcome = cli(*command, "--json")
    assert [tuple(found.values()) for found in outcome.objects[0]["substitutions"]] == [
        ("dog", "cat", "dog -IsA-> pet <-IsA- cat", ""),
        ("bone", "sardine", "dog -Desires-> bone", "cat -Desires-> sardine"),
        ("kennel", "basket", "dog -AtLocation-> kennel", "cat -AtLocation-> basket"),
    ]
    (again,) = load(write("adapted.json", outcome.out))
    assert str(again) == "The owner's cat has a tail and wants sardines. Cats need a basket."
    assert "Cats need a kennel." in cli(*command, "--method", "taxonomy").out


def test_wordnet(wordnet):
    result = adapt(
        "A car has an accelerator. Cars need roads, as an automobile is a vehicle.", "bicycle", wordnet, concept="car"
    )
    assert result.graph.texts["claim"] == "A bicycle has a pedal. Bicycles need roads, as a bicycle is a vehicle."
    assert result.substitutions[0].path.endswith("-IsA-> wheeled vehicle <-IsA- bicycle")


def test_generalising(wordnet):
    result = adapt("Poodles bark, and a poodle is a dog.", "mammals", wordnet, concept="poodle", method="taxonomy")
    assert result.graph.texts["claim"].startswith("Mammals bark, and a mammal is ")


@pytest.mark.parametrize(
    ("text", "new", "expected"),
    [
        ("A dog bit the dogs' owner.", "old woman", "An old woman bit the old women's owner."),
        ("An old dog is a dog's friend.", "unicorn", "An old unicorn is a unicorn's friend."),
        ("Dogs eat hot dogs.", "bird of prey", "Birds of prey eat hot dogs."),
        ("I love dogs a lot.", "cat", "I love cats a lot."),
        ("They will dog the dog; dogma stays.", "cat", "They will dog the cat; dogma stays."),
    ],
)
def test_the_grammar_is_kept(text, new, expected):
    assert replaced(text, {"dog", "hot dog"}, {"dog": new}) == expected


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("People are kind.", "people", "dog", "Dogs are kind."),
        ("Physics is hard.", "physics", "chemistry", "Chemistry is hard."),
        ("The United States is large.", "united states", "country", "The Country is large."),
    ],
)
def test_phrases_that_only_look_singular_or_plural(wordnet, text, old, new, expected):
    assert replaced(text, wordnet.senses, {old: new}) == expected


@pytest.mark.parametrize(
    ("query", "concept", "cause"),
    [
        ("quarks", None, "names no concept"),
        ("dogs", None, "names no concept"),
        ("tide", None, "no concept of the argument is near"),
        ("cat", "bone", "Its concepts are: dog"),
    ],
)
def test_no_analogy(write, query, concept, cause):
    with pytest.raises(InputError, match=cause):
        adapt("The dog sleeps.", query, load_knowledge(write("k.csv", ASSERTIONS)), concept=concept)


def test_bad_knowledge(write):
    for path, cause in {
        write("a.csv", ASSERTIONS + "dog,IsA,pet\n"): "a.csv, line 13: not a line as ConceptNet",
        write("cut.gz", gzip.compress(ASSERTIONS.encode())[:-20]): "cannot read",
        write("empty.csv", ""): "no assertion",
        ".": "data.noun: cannot read",
    }.items():
        with pytest.raises(InputError, match=cause):
            load_knowledge(path)


@pytest.mark.parametrize(
    ("text", "old"),
    [("It produces way too much rubbish.", "way"), ("Tobacco smoke is harmful.", "tobacco"), ("Dogs bark.", "bark")],
)
def test_a_doubtful_word_is_not_replaced(text, old):
    assert replaced(text, {old: "alcohol"}, {old, "dog"}) == text


def test_what_is_left_alone_is_named(wordnet):
    found = adapt("We should ban tobacco. Tobacco smoke is harmful.", "alcohol", wordnet, concept="tobacco")
    assert list(found.graph.texts.values()) == ["We should ban alcohol. Tobacco smoke is harmful."]
    assert found.left_alone == ('"tobacco" may be part of "tobacco smoke"',)


def test_a_sense_is_chosen_by_the_other_words(wordnet):
    def path(text, query):
        return adapt(text, query, wordnet).substitutions[0].path

    assert path("A bank takes deposits and lends money.", "credit union") == "bank <-IsA- credit union"
    assert path("Ban cigarettes, since smoke harms the lungs.", "alcohol").startswith("cigarette")
    assert "slope" in path("A bank is sloping land beside water.", "hillside")
    assert "rodent" in path("A mouse has a tail.", "rat") and "device" in path("A mouse is cheap.", "trackball")


def test_a_distant_concept_is_replaced_only_on_request(wordnet):
    text = "A car is dangerous once its accelerator is pressed."
    with pytest.raises(InputError, match="no concept of the argument is near 'horse'"):
        adapt(text, "horses", wordnet)
    found = adapt(text, "horses", wordnet, concept="car")
    assert found.graph.texts["claim"] == "A horse is dangerous once its accelerator is pressed."
    assert found.left_alone == ('"accelerator" goes with car, and has no near analogue for horse',)


def test_a_deduction_must_keep_its_form(cli, write, wordnet):
    assert adapt("All dogs are loyal. Rex is a dog. So Rex is loyal.", "cats", wordnet).form == ("valid", "valid", True)
    assert adapt("Dogs are loyal.", "cats", wordnet).form is None
    knowledge = "--to", "cats", "--knowledge", write("k.csv", ASSERTIONS)
    merging = cli("adapt", "--text", "The dog has a kennel. So the dog has a basket.", *knowledge, "--json")
    assert (merging.status, merging.objects[0]["form"]) == (
        1,
        {"before": "invalid", "after": "valid", "is_kept": False},
    )
    formulas = write("a.arg", 'k = "the dog has a kennel"\nw = "it is warm"\n\nk, k -> w |- w\n')
    assert "The cat has a basket.\n" in (out := cli("adapt", formulas, *knowledge).out) and "verdict: valid" in out
