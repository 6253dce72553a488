"""DataFrames in, and records out."""

import pandas as pd
import polars as pl
import pytest

from arglogic import Index, InputError, NLIMeasure, Passage, ask, gram, key_points, read, similarity, verify_all
from tests.scripted import Sided

pytestmark = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])

FORMAL = {"id": ["a", "b"], "premises": [["p", "p -> q"], ["q"]], "conclusion": ["q", "p"], "mark": [3, None]}


def test_verdicts_make_a_full_table(frame):
    table = pd.DataFrame(verdict.as_dict() for verdict in verify_all(frame(FORMAL)))
    assert table[["id", "status", "conclusion"]].values.tolist() == [["a", "valid", "q"], ["b", "invalid", "p"]]
    assert (table["countermodel"][1], table["mark"][0]) == ({"q": True, "p": False}, 3)


def test_a_corpus_can_be_a_frame(frame):
    assert gram(frame(FORMAL)).tolist() == gram(["p, p -> q |- q", "q |- p"]).tolist()
    (argument,) = read(frame({"Context": ["No cat barks. Tom is a cat."], "Question": ["Does Tom bark?"]}))
    assert ask(argument).as_dict()["answer"] == "no"
    comments = frame({"text": ["It is warm.", "It stains."], "topic": ["We should drink tea"] * 2, "stance": [1, -1]})
    found = key_points(comments, use_stance=True, measure=NLIMeasure(judge=Sided({})))
    assert [(point.stance, point.ids) for point in found] == [("pro", ("1",)), ("con", ("2",))]
    with Index("i.db") as index:
        index.add(comments)
        assert pd.DataFrame(c.as_dict() for c in index.search("tea"))["text"].tolist() == ["It is warm.", "It stains."]


def test_errors_name_the_row_or_the_columns(frame):
    with pytest.raises(InputError, match="row 1"):
        verify_all(frame({"premises": ["p", "p &"], "conclusion": ["p", "p"]}))
    with pytest.raises(InputError, match="Found: a, b"):
        gram(frame({"a": [1], "b": [2]}))


def test_english_for_the_exact_measure_names_the_ways_out(frame):
    english = frame({"text": ["Cars are loud."], "topic": ["Ban cars"]})
    for attempt in lambda: gram(english), lambda: similarity("Cars are loud.", Passage("Cars stink.")):
        with pytest.raises(InputError, match=r"(?s)this is English.*rules.*NLI mode"):
            attempt()
