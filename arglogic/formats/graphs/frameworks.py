"""Graphs in plain text: ICCMA's frameworks of attacks, and Kialo's export."""

import re
from collections.abc import Iterator
from pathlib import Path

from arglogic.errors import InputError
from arglogic.formats.files.source import Record, Source
from arglogic.formats.graphs.aif import graph_record
from arglogic.graphs import ATTACK, INFERENCE, STATEMENT, Graph, GraphBuilder

MAX_ARGUMENTS = 2_000_000

_NAME = r'\s*("[^"]*"|[^\s,()]+)\s*'
_FACT = re.compile(rf"(?:arg\s*\({_NAME}|att\s*\({_NAME},{_NAME})\)\s*\.\s*")
_COMMENT = re.compile(r'("[^"\n]*")|%\*(?:(?!%\*)[\s\S])*?\*%|%.*')
_CLAIM = re.compile(r"((?:[0-9]+\.)+)(?:\s+|$)(?:(Pro|Con):\s*)?(.*)")


def read_af(source: Source) -> Graph:
    """`p af 3`, and then an attack on each line: `1 2`."""
    built, is_declared = GraphBuilder(), False
    for number, line in source.lines():
        words = line.partition("#")[0].split()
        if words and not is_declared:
            if not re.fullmatch("p af [0-9]{1,99}", " ".join(words)):
                raise InputError("the first line is not a header", "It must be 'p af N'.", source.place(number))
            if int(words[2]) > MAX_ARGUMENTS:
                cause = f"{int(words[2]):,} arguments are past the limit of {MAX_ARGUMENTS:,}"
                raise InputError(cause, place=source.place(number))
            for name in map(str, range(1, int(words[2]) + 1)):
                built.add(name, STATEMENT, name)
            is_declared = True
        elif words:
            _attack(built, words, source.place(number))
    return _finished(built, source)


def read_apx(source: Source) -> Graph:
    """`arg(a).` and `att(a,b).`, in any order."""
    built, attacks = GraphBuilder(), []
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), source.text())
    position = len(text) - len(text.lstrip())
    number = 1 + text.count("\n", 0, position)
    while position < len(text):
        if not (fact := _FACT.match(text, position)):
            raise InputError("expected arg(a). or att(a,b).", place=source.place(number))
        names = [name.strip('"') for name in fact.groups() if name]
        if fact[1]:
            built.add(names[0], STATEMENT, names[0])
        else:
            attacks.append((names, number))
        position, number = fact.end(), number + fact[0].count("\n")
    for names, number in attacks:
        _attack(built, names, source.place(number))
    return _finished(built, source)


def _attack(built: GraphBuilder, names: list[str], place: str) -> None:
    if len(names) != 2 or any(built.kinds.get(name) != STATEMENT for name in names):
        raise InputError("an attack must be between two arguments that are declared", place=place)
    built.link(ATTACK, names[:1], names[1:])


def kialo_records(source: Source) -> Iterator[Record]:
    graph = read_kialo(source)
    yield graph_record(source, 1, graph, graph.id)


def read_kialo(source: Source) -> Graph:
    """`1. Thesis`, `1.1. Pro: …`, `1.1.1. Con: -> See 1.2.`"""
    claims: dict[str, tuple[str | None, list[str], int]] = {}
    built, current = GraphBuilder(), None
    for number, line in source.lines():
        if line.strip() == "Sources:":
            built.left_out.append("the list of sources")
            break
        match = _CLAIM.fullmatch(line.strip())
        if match and (match[2] or match[1].count(".") == 1) and (name := match[1].removesuffix(".")) not in claims:
            current = [match[3]]
            claims[name] = match[2], current, number
        elif current is not None:
            current.append(line)
    if not claims:
        raise InputError("not a discussion as Kialo exports it", "Its thesis is a line '1. …'.", source.name)
    same = {}
    for name, (_, lines, number) in claims.items():
        text = " ".join(re.sub(r"\[([^\]]*)\]\([^)]*\)|\s*\[[0-9]+\]|\\(\W)", r"\1\2", " ".join(lines)).split())
        if (link := re.fullmatch(r"-> See ([0-9.]+?)\.?", text)) and link[1] in claims:
            same[name] = link[1]
        elif not text:
            raise InputError("a claim has no text", place=source.place(number))
        else:
            built.add(name, STATEMENT, text)
    for name, (side, _, number) in claims.items():
        ends = [same.get(end, end) for end in (name, name.rpartition(".")[0])]
        if side and not all(end in built.kinds for end in ends):
            raise InputError("the claim that this one is about is missing", place=source.place(number))
        if side:
            built.link(INFERENCE if side == "Pro" else ATTACK, ends[:1], ends[1:])
    return _finished(built, source, next(iter(built.kinds), None))


def _finished(built: GraphBuilder, source: Source, major_claim: str | None = None) -> Graph:
    try:
        return built.graph(Path(source.name).stem, major_claim)
    except InputError as error:
        raise error.at(source.name) from None
