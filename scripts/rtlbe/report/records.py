"""Finds and opens records, and says what is wrong with one that cannot be used."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path

from ..command import Failure
from .indices import Json as Json
from .indices import check_indices

FORMAT = "rtlbe-record"
NEWEST_VERSION = 1
OPENING = f'{{"format": "{FORMAT}", "version": '.encode()
# What GCC appends to the symbol of a clone, such as .constprop.0 or .lto_priv.1.
CLONE = re.compile(r"(?<=.)(?:\.\w+)+$")


def find_records(paths: list[Path]) -> dict[Path, str]:
    """Each with its name within the folder that was searched."""
    found: dict[Path, tuple[Path, str]] = {}
    for path in paths:
        records = sorted(path.rglob("*.rtlbe.json")) if path.is_dir() else [path]
        if not records:
            raise Failure(f"{path} holds no record: compile with -fplugin-arg-rtlbe-record")
        folder = path if path.is_dir() else path.parent
        for record in records:
            found.setdefault(record.resolve(), (record, str(record.relative_to(folder))))
    return dict(found.values())


def apart(records: dict[Path, str], others: dict[Path, str]) -> dict[Path, str]:
    """RECORDS without the OTHERS that lie among them, unless that would leave none."""
    excluded = {path.resolve() for path in others}
    return {
        path: name for path, name in records.items() if path.resolve() not in excluded
    } or records


def check_version(path: Path, version: object) -> None:
    if type(version) is not int or version < 1:
        raise Failure(f"{path} is damaged: its version is {version!r}")
    if version > NEWEST_VERSION:
        raise Failure(
            f"{path} is from a newer rtlbe: it has version {version} of the format, "
            f"and this script reads up to version {NEWEST_VERSION}"
        )


def explain_syntax(path: Path, data: bytes, error: Exception) -> Failure:
    if not OPENING.startswith(data[: len(OPENING)]):
        return Failure(f"{path} is not an rtlbe record: it is not JSON")
    if version := re.match(rb"(\d{1,9}),", data[len(OPENING) :]):
        check_version(path, int(version[1]))
    if data.rstrip().endswith(b"\n]}"):
        return Failure(f"{path} is damaged: {error}")
    return Failure(f"{path} is cut off after {len(data)} bytes: compile again")


def load_record(path: Path) -> Json:
    try:
        data = path.read_bytes()
        record = json.loads(data)
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise explain_syntax(path, data, error) from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise Failure(f'{path} is not an rtlbe record: it lacks "format": "{FORMAT}"')
    check_version(path, record.get("version"))
    with reading(path):
        check_indices(record)
    return record


def is_named(symbol: str, name: str, glob: str) -> bool:
    """A clone goes by the name of its origin, and a member of a class by its own name too."""
    symbol, name = CLONE.sub("", symbol), CLONE.sub("", name)
    return any(fnmatchcase(each, glob) for each in (symbol, name, name.rpartition("::")[2]))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Blames the record at PATH for a member that is missing or of the wrong shape."""
    try:
        yield
    except KeyError as error:
        raise Failure(f"{path} is damaged: the member {error} is missing") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise Failure(f"{path} is damaged: it does not fit the schema ({error})") from None
