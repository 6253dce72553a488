"""A taxonomy of argumentation schemes, as YAML or JSON."""

import os
from pathlib import Path
from typing import Any

import yaml

from arglogic.errors import InputError
from arglogic.retrieval.schemes import Taxonomy, scheme_name


def load_taxonomy(path: str | os.PathLike[str]) -> Taxonomy:
    """Read a tree of argument schemes, for graph search.

    Args:
        path: A YAML file, in which each scheme has its name as `val`, and perhaps `children`.

    Raises:
        InputError: If the file is no such tree.

    Example:
        >>> taxonomy = load_taxonomy("examples/schemes.yml")
    """
    try:
        return _taxonomy(yaml.safe_load(Path(path).read_bytes()))
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", place=str(path)) from None
    except InputError as error:
        raise error.at(str(path)) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError("not valid YAML, or nested too deeply", str(error), str(path)) from None


def _taxonomy(tree: Any) -> Taxonomy:
    parents: dict[str, str] = {}
    queue = [(tree, "")]
    for node, parent in queue:
        shaped = isinstance(node, dict) and isinstance(node.get("val"), str) and node["val"].strip()
        if not (shaped and isinstance(children := node.get("children") or [], list)):
            where = f"One below '{parent}' is not so." if parent else ""
            raise InputError("each scheme needs its name as 'val', and may have a list of 'children'", where)
        if (name := scheme_name(node["val"])) in parents:
            raise InputError(f"the scheme '{name}' is there twice")
        parents[name] = parent
        queue += [(child, name) for child in children]
    root, *others = parents
    return Taxonomy(root, {name: parents[name] for name in others})
