"""The driver that runs the grammar's table, against Lark's own parser, and the shortcut against both."""

from collections import Counter
from random import Random

import pytest
from lark import Lark, Tree, UnexpectedInput

from arglogic.logic.language import NOT
from arglogic.logic.syntax import Text, parse_texts, parser
from arglogic.logic.syntax.builder import Builder, Choices
from arglogic.logic.syntax.connectives import CONNECTIVE_SIGNS, CONNECTIVE_WORDS
from arglogic.logic.syntax.driver import STARTS, UnexpectedError, grammar_text, run, text_of
from arglogic.logic.syntax.plain import plain_sequent

OPERANDS = ["p", "v", "all", "Fx", "f(x, 1)", '"a b"', "3", "15%", "2 kg", "2026-03-01", "true", "?", "n: integer"]
PREFIXES = ["", "", "", "~", "-", "∀x ", "(x)", "all x. ", "(", "(", "[", "ForAll(x, ", "1. ", "Ax"]
INFIXES = [" & ", " v ", "v", " -> ", " > ", " < ", " = ", " + ", " - ", "/", ", ", ") ", ") & ", "] | ", " |- ", " "]


class Trees:
    def __getattr__(self, method):
        return lambda *children: Tree(method, [c if isinstance(c, Tree) else text_of(c) for c in children])


def without_single_rules(tree):
    """The driver calls nothing for a rule with no arrow."""
    if not isinstance(tree, Tree):
        return str(tree)
    children = list(map(without_single_rules, tree.children))
    is_aliased = type(tree.data) is str
    return Tree(tree.data, children) if is_aliased else children[0]


@pytest.mark.parametrize("notation", ["", "TEXTBOOK_"])
def test_the_driver_parses_as_lark_does(notation):
    def switch_off(terminal):
        if terminal.name.startswith(("TEXTBOOK_", "DOTTED_")) and not (notation and terminal.name.startswith(notation)):
            terminal.pattern = type(terminal.pattern)("\0")

    lark = Lark(grammar_text(), parser="lalr", start=STARTS, keep_all_tokens=True, edit_terminals=switch_off)
    random, seen = Random(0), Counter()
    for _ in range(4_000):
        pieces = [random.choice(part) for _ in range(random.randint(1, 4)) for part in (PREFIXES, OPERANDS, INFIXES)]
        text, start = "".join(pieces[:-1]), random.choice(["statement", "entry", "premise_list"])
        try:
            expected = without_single_rules(lark.parse(text, start))
        except UnexpectedInput:
            expected = None
        try:
            found = run(text, start, Trees(), notation)
        except UnexpectedError:
            found = None
        assert found == expected, text
        seen[found is None] += 1
    assert min(seen[True], seen[False]) >= 500


def test_the_shortcut_gives_what_the_grammar_does():
    names = [
        "p",
        "v",
        "x",
        "all",
        "Fx",
        "x1",
        "_",
        "_|_",
        "not",
        "nota",
        "True",
        "xor",
        "what",
        "is",
        "1",
        "date",
        "é",
        "f(a)",
    ]
    prefixes = ["", "", "", "~", "~ ~", "(", "(", "~(", "-", "all "]
    infixes = [
        " & ",
        "|",
        " | ",
        "->",
        " -> ",
        " <-> ",
        ")",
        ") & ",
        ")) | ",
        ") -> ",
        ", ",
        "\n|",
        " ",
        " v ",
        "|-",
        " xor ",
    ]
    random, taken = Random(0), 0
    for _ in range(30_000):
        pieces = [random.choice(part) for _ in range(random.randint(1, 4)) for part in (prefixes, names, infixes)]
        text = random.choice(["|- {}", "{} |- p", "{}", "q,{}|-(x)"]).format("".join(pieces).rstrip("&|<->, \n"))
        if formulas := plain_sequent(text):
            assert formulas == run(text, "entry", Builder(Choices()), ""), text
            taken += 1
    assert taken > 1_000


def test_the_shortcut_reads_every_spelling_as_the_grammar_does(monkeypatch):
    """With the same notes too, which the grammar has for some uses of `>`."""
    spellings = {c: [*CONNECTIVE_SIGNS[c], word, word.upper()] for c, word in CONNECTIVE_WORDS.items()}
    negations = [*spellings.pop(NOT), "!"]
    infixes = [sign for signs in spellings.values() for sign in signs if sign != "·"] + [">", "v"] * 8
    names = ["p", "q", "x", "v", "rain", "A", "Fx", "all", "in", "if", "for", "(x)", "(p", "q)", "(v)"]
    random, texts = Random(0), []
    for _ in range(20_000):
        pieces = []
        for _ in range(random.randint(1, 4)):
            pieces += [random.choice(negations)] * random.randint(0, 1) + [random.choice(names), random.choice(infixes)]
        formula = "".join(piece + random.choice(["", " ", " "]) for piece in pieces[:-1])
        texts.append(random.choice(["|- {}", "{} ⊢ p", "q, {} ∴ x", "{}|=a>b"]).format(formula))
    texts = [text for text in texts if parser._plain([Text(text, "sequent")], text)]
    taken = {text: parse_texts([Text(text, "sequent")]) for text in texts}
    monkeypatch.setattr(parser, "_plain", lambda *_: None)
    for text, parsed in taken.items():
        assert parsed[:2] == parse_texts([Text(text, "sequent")])[:2], text
    assert len(taken) > 3_000 and all(any(sign in text for text in taken) for sign in (*infixes, *negations))
