"""Spills as SARIF 2.1.0, which code-review tools show beside the source."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from ..command import write_whole
from .gate import DEARER, NEW, Change
from .records import Json
from .summary import amount

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/os/schemas/sarif-schema-2.1.0.json"
ROOT = "SRCROOT"
BASELINE_STATES = {NEW: "new", DEARER: "updated"}


def rule_of(change: Change) -> Json:
    cause = change.example.cause
    if change.is_spill:
        kind, short = "spill", "A variable goes to the stack"
        full = "The allocator found no register for it, so the function stores and reloads it."
    else:
        kind, short = "copy", "A function has more copies and repeated constants"
        full = "The allocator adds these instructions where a value cannot stay in one register."
    short = f"{short}, for the cause '{cause}'."
    return {
        "id": f"{kind}/{cause}",
        "shortDescription": {"text": short},
        "fullDescription": {"text": f"{short} {full}"},
        "help": {"text": "rtlbe's docs/remarks.md says what to try for each cause."},
    }


def location_of(change: Change, root: Path) -> Json:
    path, line = change.example.path, change.example.line
    location: Json = {"logicalLocations": [{"name": change.function.name, "kind": "function"}]}
    if path and path.is_relative_to(root):
        file = {"uri": quote(os.fsencode(path.relative_to(root))), "uriBaseId": ROOT}
        location["physicalLocation"] = {"artifactLocation": file}
    elif path:
        location["physicalLocation"] = {"artifactLocation": {"uri": path.as_uri()}}
    if path and line > 0:
        location["physicalLocation"]["region"] = {"startLine": line}
    return location


def fingerprints(changes: list[Change]) -> Iterator[str]:
    """Without a line number, a function's temporaries differ only in their order."""
    seen: Counter[str] = Counter()
    for change in changes:
        identity = ascii([change.function.file[-1:], change.function.symbol, change.variable])
        seen[identity] += 1
        yield f"{hashlib.sha256(identity.encode()).hexdigest()}:{seen[identity]}"


def result_of(change: Change, fingerprint: str, root: Path, level: str) -> Json:
    access, function = change.example, change.function
    growth = f", up from {amount(change.before)}" if change.state == DEARER else ""
    text = (
        f"{access.variable} is {access.deed} in {function.name}: {access.why}. "
        f"The cost is {amount(change.after)} {function.unit}{growth}."
    )
    return {
        "ruleId": rule_of(change)["id"],
        "level": level,
        "message": {"text": text},
        "locations": [location_of(change, root)],
        # GitHub's code scanning reads only the second.
        "partialFingerprints": {"spill/v1": fingerprint, "primaryLocationLineHash": fingerprint},
        "properties": {"cost": change.after},
    }


def write_sarif(path: Path, changes: list[Change], root: Path, level: str, compared: bool) -> None:
    """Files under ROOT are named from there.  COMPARED says that there was a baseline."""
    results = [
        result_of(change, fingerprint, root, level)
        | ({"baselineState": BASELINE_STATES[change.state]} if compared else {})
        for change, fingerprint in zip(changes, fingerprints(changes), strict=True)
    ]
    rules = {rule["id"]: rule for rule in map(rule_of, changes)}
    run = {
        "tool": {"driver": {"name": "rtlbe", "rules": [rules[name] for name in sorted(rules)]}},
        "originalUriBaseIds": {ROOT: {"uri": root.as_uri().removesuffix("/") + "/"}},
        "results": results,
    }
    log = {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}
    write_whole(path, json.dumps(log, indent=1) + "\n")
