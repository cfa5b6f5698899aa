"""Finds and opens records, and says what is wrong with one that cannot be used."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..command import Failure

Json = dict[str, Any]

FORMAT = "rtlbe-record"
NEWEST_VERSION = 1
OPENING = f'{{"format": "{FORMAT}", "version": '.encode()


def find_records(paths: list[Path]) -> list[Path]:
    found: dict[Path, Path] = {}
    for path in paths:
        records = sorted(path.rglob("*.rtlbe.json")) if path.is_dir() else [path]
        if not records:
            raise Failure(f"{path} holds no record: compile with -fplugin-arg-rtlbe-record")
        for record in records:
            found.setdefault(record.resolve(), record)
    return list(found.values())


def apart(paths: list[Path], others: list[Path]) -> list[Path]:
    """PATHS without the OTHERS that lie among them, unless that would leave none."""
    excluded = {path.resolve() for path in others}
    return [path for path in paths if path.resolve() not in excluded] or paths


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
    return record


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Blames the record at PATH for a member that is missing or of the wrong shape."""
    try:
        yield
    except KeyError as error:
        raise Failure(f"{path} is damaged: the member {error} is missing") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise Failure(f"{path} is damaged: it does not fit the schema ({error})") from None
