"""Writes the HTML report: an index, and a page for each function."""

import functools
import gc
import hashlib
import re
import shutil
import tempfile
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import jinja2
from markupsafe import Markup

from ..command import Failure, refuse_to_overwrite
from . import chart, graphs, listing, spots
from .costs import Entry
from .gate import GONE, Comparison, Verdict
from .records import Json, load_record, reading
from .sources import Sources
from .summary import Request, Summary, add_function, add_unit, amount, anchor, quantity

TEMPLATES = Path(__file__).parent / "templates"
ASSETS = ["report.css", "report.js", "report-index.js"]
PAGES = "functions"
SIGNATURE = '<meta name="generator" content="rtlbe-report">'
# A record is shared between processes only if each gets this much, since each must load it all.
BYTES_PER_SHARE = 2_000_000
PARTITION = re.compile(r"\.ltrans\d+(?=\.)")


def breakable(text: str) -> Markup:
    """A path or a qualified name, which may wrap between its parts."""
    return Markup("<wbr>").join(re.split(r"(?<=/)|(?<=::)", text))


@functools.cache
def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(amount=amount, anchor=anchor, breakable=breakable, quantity=quantity)
    environment.globals.update(chart=chart, graphs=graphs)
    return environment.get_template(name)


def write_page(path: Path, name: str, **values: object) -> None:
    path.write_text(template(name).render(**values), encoding="utf-8", errors="replace")


@dataclass
class Share:
    """One process's part of one record: every STEP-th function from FIRST on."""

    path: Path
    name: str  # Within the folder that was searched.
    first: int
    step: int
    request: Request
    verdicts: dict[Entry, Verdict]
    output: Path

    def claim_page(self, function: Json) -> str:
        """A name that a rebuild keeps, whatever comes and goes round the function."""
        at, symbol = function.get("location"), function["symbol"]
        key = [PARTITION.sub("", self.name), at and Path(function["files"][at[0]]).name, symbol]
        stem = re.sub(r"[^A-Za-z0-9_]", "-", symbol)[:60]
        while True:
            page = f"{PAGES}/{hashlib.sha256(ascii(key).encode()).hexdigest()[:8]}-{stem}.html"
            try:
                (self.output / page).touch(exist_ok=False)
            except FileExistsError:
                key.append(str(self.path))
            else:
                return page

    def write(self) -> Summary:
        # A record is millions of objects without a cycle, which the collector would only scan.
        gc.disable()
        record = load_record(self.path)
        with reading(self.path):
            summary = self.write_functions(record)
        del record
        gc.enable()
        return summary

    def write_functions(self, record: Json) -> Summary:
        summary, unit = Summary(self.request), record["unit"]
        if self.first == 0:
            add_unit(summary, record)
        sources = Sources(self.path, unit, self.request.folders)
        indices = self.request.chosen(record)[self.first :: self.step]
        described = {i: graphs.describe_graphs(record["functions"][i]) for i in indices}
        drawings = iter(graphs.draw([graph for pair in described.values() for graph in pair]))
        for index in indices:
            function = record["functions"][index]
            page = self.claim_page(function)
            allocation = function.get("allocation")
            shadow = record["shadow"][index] if "shadow" in record else None
            row, heat = add_function(summary, record, index, sources, page)
            remarks = listing.remarks_of(heat)
            code = list(listing.instructions(heat, remarks))
            write_page(
                self.output / page,
                "function.html",
                root="../",
                unit=unit,
                function=function,
                allocation=allocation,
                sources=sources,
                row=row,
                heat=heat,
                verdict=self.verdicts.get(row.entry),
                remarks=remarks,
                spots=list(spots.spots_of(heat.ties, remarks)),
                excerpts=list(listing.excerpts(function, remarks, code, sources, unit["language"])),
                classes=listing.classes_in_use(function),
                instructions=code,
                ranges=allocation and chart.lay_out(allocation),
                drawings=[next(drawings) for _ in described[index]],
                shadow=shadow,
                pairs=shadow and list(listing.side_by_side(shadow["gcc"], shadow["rtlbe"])),
            )
        return summary


def check_output(output: Path, inputs: list[Path | None]) -> None:
    """Only an earlier report is ever replaced."""
    if output.exists() and not output.is_dir():
        raise Failure(f"{output} is not a folder: name another with --output")
    for name in ["index.html", PAGES, *ASSETS]:
        refuse_to_overwrite(output / name, inputs)
    index = output / "index.html"
    in_the_way = any((output / name).exists() for name in ["index.html", PAGES, *ASSETS])
    if in_the_way and not (index.is_file() and SIGNATURE.encode() in index.read_bytes()):
        raise Failure(f"{output} holds files that are no report: name another with --output")


def write_draft(
    names: dict[Path, str], request: Request, comparison: Comparison | None, draft: Path, jobs: int
) -> Summary:
    (draft / PAGES).mkdir()
    verdicts: dict[Path, dict[Entry, Verdict]] = {path: {} for path in names}
    for verdict in comparison.verdicts if comparison else []:
        for entry in verdict.function.entries if verdict.state != GONE else []:
            verdicts[entry[0]][entry] = verdict
    shares = [
        Share(path, name, first, step, request, verdicts[path], draft)
        for path, name in names.items()
        for size in [path.stat().st_size if path.is_file() else 0]
        for step in [max(1, min(jobs, size // BYTES_PER_SHARE))]
        for first in range(step)
    ]
    summary = Summary(request)
    with ProcessPoolExecutor(min(jobs, len(shares))) as pool:
        for part in pool.map(Share.write, shares):
            summary.absorb(part)
    summary.finish()
    write_page(
        draft / "index.html",
        "index.html",
        root="",
        summary=summary,
        comparison=comparison,
        verdicts={entry: each for part in verdicts.values() for entry, each in part.items()},
        pages={row.entry: row.page for row in summary.rows},
    )
    for name in ASSETS:
        shutil.copyfile(TEMPLATES / name, draft / name)
    return summary


def write_site(
    names: dict[Path, str], request: Request, comparison: Comparison | None, output: Path, jobs: int
) -> Summary:
    """NAMES has the records.  Nothing reaches OUTPUT until every page has been made."""
    nearest = next(folder for folder in [output, *output.absolute().parents] if folder.is_dir())
    try:
        with tempfile.TemporaryDirectory(prefix=".rtlbe-report-", dir=nearest) as draft:
            summary = write_draft(names, request, comparison, Path(draft), jobs)
            output.mkdir(parents=True, exist_ok=True)
            shutil.rmtree(output / PAGES, ignore_errors=True)
            for made in list(Path(draft).iterdir()):
                made.replace(output / made.name)
    except OSError as error:
        raise Failure(f"cannot write {output}: {error.strerror}") from None
    except BrokenExecutor:
        raise Failure("a process that made pages was killed: try with fewer JOBS") from None
    return summary
