"""The similarity graph as GraphML, for Gephi, Cytoscape or networkx."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from arglogic.kernel.matrices import Matrix

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_graphml(path: Path, nodes: Mapping[str, Mapping[str, object]], matrix: Matrix, least: float) -> None:
    """`nodes` has each id's attributes. Pairs with a similarity above 0, and of at least `least`, get an edge."""
    ids = [quoteattr(_legal(name)) for name in nodes]
    keys: Sequence[str] = list({name: None for attributes in nodes.values() for name in attributes})
    with path.open("w", encoding="utf-8") as stream:
        stream.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        )
        stream.write('<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n')
        for number, name in enumerate(keys):
            stream.write(f'<key id="k{number}" for="node" attr.name={quoteattr(_legal(name))} attr.type="string"/>\n')
        stream.write('<graph edgedefault="undirected">\n')
        for name, attributes in zip(ids, nodes.values(), strict=True):
            data = (
                f'<data key="k{keys.index(key)}">{escape(_legal(value))}</data>' for key, value in attributes.items()
            )
            stream.write(f"<node id={name}>{''.join(data)}</node>\n")
        for source, row in enumerate(matrix):
            for target in np.flatnonzero((row[:source] > 0) & (row[:source] >= least)):
                weight = f'<data key="weight">{float(row[target])!r}</data>'
                stream.write(f"<edge source={ids[target]} target={ids[source]}>{weight}</edge>\n")
        stream.write("</graph>\n</graphml>\n")


def _legal(value: object) -> str:
    return _NOT_XML.sub(lambda match: ascii(match[0])[1:-1], str(value))
