"""Write files so that no one's work is lost, and a failure leaves the old file whole.

There is one rule. A file is replaced only if it is empty, or it is just what arglogic last wrote there as the same kind
of output, or it is just what the command has read in order to keep its edits. Most formats have no room for a mark, so
what was written is recorded in a hidden folder beside the file.
"""

import logging
import os
import platform
import re
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, TypeAlias

from arglogic.errors import InputError

logger = logging.getLogger("arglogic")

Kind: TypeAlias = Literal[
    "arguments",
    "cases",
    "class page",
    "embedding",
    "export",
    "feedback page",
    "gradebook",
    "marks",
    "matrix",
    "points page",
    "points table",
    "policy page",
    "report",
    "review",
    "rulebook",
    "vectors",
]
"""The records hold these names."""

_RECORD_VERSION = 1
_RECORD = re.compile(rf"{_RECORD_VERSION} (?P<digest>[0-9a-f]{{64}}) (?P<kind>[a-z ]{{1,40}})\s*")
_MAKE_WAY = "Choose another name, or move or remove the file first."

_drafts: set[Path] = set()


@contextmanager
def replacing(path: str | os.PathLike[str], kind: Kind, as_read: str | None = None) -> Iterator[Path]:
    """A name beside `path` to write to. That file takes the place of `path` if the block succeeds.

    A caller that keeps the edits in the file gives `as_read`: the file's `digest_of`, taken before it was read.
    """
    target = Path(path).resolve()
    draft = _draft_for(target)
    try:
        _check(Path(path), kind, as_read)
        # Find out now whether it can be written, but leave nothing behind if the process is killed during the work.
        draft.touch(exist_ok=False)
        draft.unlink()
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            digest = digest_of(draft)
            _check(Path(path), kind, as_read)  # someone may have saved it during the work
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
            _record(target, f"{_RECORD_VERSION} {digest} {kind}\n")
        finally:
            _remove(draft)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write the file: {error.strerror}", place=str(path)) from None


def write_text(path: str | os.PathLike[str], kind: Kind, text: str) -> None:
    with replacing(path, kind) as draft:
        draft.write_text(text, "utf-8", errors="backslashreplace")


def check_outputs(kinds: Mapping[Path, Kind]) -> None:
    """Refuse before the work what `replacing` would refuse after it, and name every such file."""
    errors = []
    for path, kind in kinds.items():
        try:
            _check(path, kind)
        except InputError as error:
            errors.append(error)
    if errors:
        first, *others = errors
        lines = [first.detail, *(f"Also {error.place}: {error.cause}." for error in others)]
        raise InputError(first.cause, "\n".join(lines).strip(), first.place)


def digest_of(path: Path) -> str | None:
    """None if there is no regular file."""
    import hashlib  # only here, since a command that writes nothing need not load it

    try:
        if not path.is_file():
            return None
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", place=str(path)) from None


def _check(path: Path, kind: Kind, as_read: str | None = None) -> None:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a long name)
        return
    if not path.is_file():
        raise InputError("cannot write here: it is not a regular file", place=str(path))
    if path.stat().st_size == 0:
        return
    if as_read:
        if digest_of(path) != as_read:
            raise _refusal(path, "this file changed while the command ran", "Run the command again.")
        return
    record = _record_of(path.resolve())
    if not record:
        raise _refusal(path, "arglogic has no record of writing this file")
    if record["kind"] != kind:
        raise _refusal(path, f"this file was written as another kind of output ({record['kind']})")
    if record["digest"] != digest_of(path):
        raise _refusal(path, "this file was changed after arglogic wrote it")


def _refusal(path: Path, cause: str, advice: str = _MAKE_WAY) -> InputError:
    return InputError(f"{cause}, so it is left as it is", advice, str(path))


def _record_path(target: Path) -> Path:
    return target.parent / ".arglogic" / f"{target.name}.written"


def _record_of(target: Path) -> re.Match[str] | None:
    try:
        return _RECORD.fullmatch(_record_path(target).read_text("utf-8", errors="replace"))
    except OSError:
        return None


def _record(target: Path, line: str) -> None:
    """The output is whole even if this fails."""
    record, draft = _record_path(target), _draft_for(target)
    try:
        with suppress(FileExistsError):
            record.parent.mkdir()
            shutil.copymode(target.parent, record.parent)  # whoever may write an output here may record it
        draft.write_text(line, "utf-8")
        draft.replace(record)
    except OSError as error:
        logger.warning("cannot write %s (%s), so a later run will not replace %s", record, error.strerror, target.name)
    finally:
        _remove(draft)


def _draft_for(target: Path) -> Path:
    """Its name has this process, so that a later run can tell that a draft was abandoned, and remove it."""
    machine = f"{zlib.crc32(platform.node().encode()):08x}"
    for old in target.parent.glob(f".arglogic-{machine}-*"):
        if (process := re.fullmatch(r"\.arglogic-\w+-([0-9]{1,9})-.*", old.name)) and _has_ended(int(process[1])):
            _remove(old)
    draft = target.with_name(f".arglogic-{machine}-{os.getpid()}-{os.urandom(4).hex()}{target.suffix}")
    _drafts.add(draft)
    return draft


def _has_ended(process: int) -> bool:
    if os.name != "posix":  # elsewhere, the signal that only asks would stop the process
        return False
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def _remove(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()
    _drafts.discard(draft)


def remove_drafts() -> None:
    """For a process that is about to end at once."""
    for draft in list(_drafts):
        _remove(draft)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A folder beside `path`, which becomes it if the block succeeds."""
    draft = _draft_for(path.resolve())
    try:
        if path.exists():
            raise InputError("this exists already, and is left as it is", place=str(path))
        draft.mkdir()
        yield draft
        draft.rename(path)
    except OSError as error:
        raise InputError(f"cannot write the folder: {error.strerror}", place=str(path)) from None
    finally:
        _remove(draft)
