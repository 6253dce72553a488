from pathlib import Path

import pytest

from arglogic import Argument, InputError, Passage, load
from arglogic.formats.files.output import replacing, write_text

EXPECTED = [Argument(["p", "p -> q"], "q"), Argument([], '"a; b" | é')]
TABLE = 'id,premises,conclusion\na,p; p -> q,q\nb,,"""a; b"" | é"\n'
OBJECTS = (
    '{"id": "a", "premises": ["p", "p -> q"], "conclusion": "q"}',
    '{"ID": "b", "Premises": [], "conclusion": "\\"a; b\\" | é"}',
)
FILES = {
    "plain.arg": 'a: p, p -> q |- q\nb: |- "a; b" | é',
    "long.arg": '@version 1\n# note\na:\n  p,  # first\n  # second\n  p -> q\n  |- q\n\n"b": |-\n  "a; b" | é\n',
    "plain.csv": TABLE,
    "SHOUTED.CSV": TABLE.replace("id,premises,conclusion", " ID , Premises,CONCLUSION"),
    "titled.csv": "Arguments of week 3,,\n\n" + TABLE.replace("\n", "\n,,\n"),
    "semicolons.csv": 'sep=;\nid;premises;conclusion;\na;"p; p -> q";q;\nb;;"""a; b"" | é";\n',
    "plain.tsv": TABLE.replace(",", "\t"),
    "plain.jsonl": "\n\n".join(OBJECTS),
    "array.json": "[\n" + ",\n".join(OBJECTS) + "\n]\n",
    "lines.json": "\n".join(OBJECTS),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_every_way_of_saving_gives_the_same(name, mark, newline, write):
    items = load(write(name, mark + FILES[name].replace("\n", newline)))
    assert items == EXPECTED
    assert [item.id for item in items] == ["a", "b"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_need_no_flag(encoding, write, caplog):
    path = write("old.csv", TABLE.encode(encoding))
    assert load(path) == load(path, encoding=encoding) == EXPECTED
    assert ("is read as windows-1252" in caplog.text) == (encoding == "cp1252")
    with pytest.raises(InputError, match=r"line [13]: not UTF-8 text"):
        load(path, encoding="utf-8")


def test_meanings_hold_for_the_whole_file(write):
    first, second = load(write("a.arg", 'p = "it is #1"\np |- q\nr |- r\nq = “it pours”'))
    assert (first.id, first.meanings) == ("1", {"p": "it is #1", "q": "it pours"})
    assert (second.id, second.meanings) == ("2", {})


def test_english_records(write):
    (item,) = load(write("a.csv", 'Argument,topic,stance\n"It rains,\nso stay.",Weather,pro'))
    assert (item, item.labels) == (Passage("It rains,\nso stay.", "Weather"), {"stance": "pro"})
    assert load(write("a.json", '{"context": "A.", "question": "B?"}')) == [Passage("A.", claim="B?")]
    assert load(write("b.json", '{"premises": ["A."], "claim": "B."}')) == [Passage(premises=["A."], claim="B.")]


def test_a_title_that_names_a_field_and_a_conclusion_beside_a_text(write):
    table = "Text, topic and stance of each\nid,text,conclusion\n1,It rains.,We stay."
    assert load(write("a.csv", table)) == [Passage("It rains.", claim="We stay.")]


def test_chosen_columns(write):
    (item,) = load(write("a.csv", "Key,Body,text\n7,It rains.,other"), columns={"id": "key", "text": "Body"})
    assert (item.id, item.text, item.labels) == ("7", "It rains.", {"text (original)": "other"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.arg", "p |- p\n\nx:\n p,\n q ^ r\n |- p", "a.arg, line 5, column 4"),
        ("a.arg", "p, p -> q\nq |- q", "needs '|-'"),
        ("a.arg", "x: p |- p\nx: q |- q", "'x' is also the id of a.arg, line 1"),
        ("a.arg", "p |- p\n1: q |- q", "duplicate id"),
        ("a.arg", 'p = "one"\np = "two"\np |- p', "a second meaning for p"),
        ("a.arg", "@version 5\np |- p", "needs a newer arglogic"),
        ("a.arg", "# nothing\n", "no arguments"),
        ("a.csv", "", "no arguments"),
        ("a.csv", "from,to\np,q", "no header names the columns"),
        ("a.csv", "premises,conclusion\np, q,r", "line 2: the row has more cells"),
        ("a.csv", "premises,conclusion,note\np -> q, p", "fewer cells"),
        ("a.tsv", 'premises\tconclusion\n"rain and wind"\train', "a formula or a sentence"),
        ("a.csv", "premises,conclusion\np,", "line 2: 'conclusion' is empty"),
        ("a.csv", "premises,conclusion\np &,q", "line 2, premises, column 4"),
        ("a.csv", 'text\n"It rains.\nIt pours.\n', "Lines 2 to 3 were not read"),
        ("a.csv", "text,Text\na,b", "'text' is there twice"),
        ("a.jsonl", '\n{"text": }', "line 2, column 10: not valid JSON"),
        ("a.jsonl", '{"premises": ["p"], "premises": [], "conclusion": "p"}', "there twice"),
        ("a.jsonl", '{"reasons": ["p"], "conclusion": "p"}', "Found: reasons, conclusion"),
        ("a.jsonl", '{"premises": [1], "conclusion": "p"}', "premise 1: expected a formula"),
        ("a.jsonl", '{"text": 5}', "expected text"),
        ("a.json", '[{"text": "a"},\n 3]', "a.json, line 2"),
        ("a.json", '[{"text": "a"}\n{"text": "b"}]', "line 2: not valid JSON"),
        ("a.json", '[{"text": "a"},', "not valid JSON"),
        pytest.param("a.json", "[" * 100_000, "nests too deeply", id="deep"),
        ("a.xlsx", "", "not an .xlsx workbook"),
    ],
)
def test_bad_files(name, content, message, write):
    with pytest.raises(InputError) as caught:
        load(write(name, content))
    assert message in str(caught.value)


def test_skipping_bad_records_keeps_the_numbers(write, caplog):
    assert [item.id for item in load(write("a.arg", "p |- p\n?\nq |- q"), skip_bad=True)] == ["1", "3"]
    assert "a.arg, line 2" in caplog.text


def test_a_failed_write_leaves_the_old_file():
    write_text("vectors.csv", "vectors", "old")
    with pytest.raises(KeyboardInterrupt), replacing("vectors.csv", "vectors") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert {file.name: file.read_text() for file in Path().iterdir() if file.is_file()} == {"vectors.csv": "old"}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("x:\n  p\n  |- p\n  & q\nr |- r", ["p |- p & q", "r |- r"]),
        ("p |- p\nand q\n", ["p |- p & q"]),
        ("p &\nq, ~p\n\n|- p", ["p & q, ~p |- p"]),
        ("  p |- p\n  |- q\n    r |- r", ["p |- p", "|- q", "r |- r"]),
        ("x:\n  ~p\n  p\n  |- p\nq |- q", ["q |- q"]),
        ("~p\np\n|- p\nq |- q", ["q |- q"]),
    ],
)
def test_no_fragment_of_a_wrapped_argument_stands_alone(content, expected, write):
    assert list(map(str, load(write("a.arg", content), skip_bad=True))) == expected
