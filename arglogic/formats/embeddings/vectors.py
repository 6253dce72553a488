"""Write a row of numbers for each argument."""

import csv
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from arglogic.errors import InputError
from arglogic.formats.files.spreadsheets import inert
from arglogic.kernel.matrices import Matrix

Writer: TypeAlias = Callable[[Path, Sequence[str], Matrix, Sequence[str] | None], None]


def vector_writer(path: Path) -> Writer:
    """Chosen by extension, and before the work starts."""
    match path.suffix.lower():
        case ".csv":
            return _csv
        case ".npz":
            return _npz
    raise InputError("vectors go to a .csv or an .npz file", place=str(path))


def write_csv(
    stream: TextIO, ids: Sequence[str], rows: Matrix, sides: Sequence[str] | None = None, header: Sequence[str] = ()
) -> None:
    # With this line ending, the writer would leave a carriage return unquoted.
    quoting: Any = csv.QUOTE_NONNUMERIC if any("\r" in name for name in ids) else csv.QUOTE_MINIMAL
    writer = csv.writer(stream, lineterminator="\n", quoting=quoting)
    first = {"id": list(map(inert, ids))} | ({} if sides is None else {"side": list(sides)})
    writer.writerow([*first, *(map(inert, header) if header else (f"component_{n + 1}" for n in range(rows.shape[1])))])
    writer.writerows([*cells, *row.tolist()] for *cells, row in zip(*first.values(), rows, strict=True))


def write_matrix(path: Path, ids: Sequence[str], matrix: Matrix) -> None:
    if path.suffix.lower() == ".csv":
        _csv(path, ids, matrix, header=ids)
    else:
        _npz(path, ids, matrix, name="similarities")


def _csv(
    path: Path, ids: Sequence[str], rows: Matrix, sides: Sequence[str] | None = None, header: Sequence[str] = ()
) -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as stream:
        write_csv(stream, ids, rows, sides, header)


def _npz(
    path: Path, ids: Sequence[str], rows: Matrix, sides: Sequence[str] | None = None, name: str = "vectors"
) -> None:
    import numpy as np

    arrays: dict[str, Any] = {"ids": np.array(ids, dtype=str), name: rows}
    arrays |= {} if sides is None else {"sides": np.array(sides, dtype=str)}
    with path.open("wb") as stream:
        np.savez(stream, **arrays)
