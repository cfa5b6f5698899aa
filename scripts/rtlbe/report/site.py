"""Writes the HTML report: an index, and a page for each function."""

import functools
import gc
import re
import shutil
import tempfile
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import jinja2

from ..command import Failure, refuse_to_overwrite
from . import chart, graphs, listing, spots
from .records import Json, load_record, reading
from .sources import Folders, Sources
from .summary import Summary, add_function, add_unit, amount, anchor, quantity

TEMPLATES = Path(__file__).parent / "templates"
ASSETS = ["report.css", "report.js", "report-index.js"]
PAGES = "functions"
SIGNATURE = '<meta name="generator" content="rtlbe-report">'
# A record is shared between processes only if each gets this much, since each must load it all.
BYTES_PER_SHARE = 2_000_000


@functools.cache
def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(amount=amount, anchor=anchor, quantity=quantity)
    environment.globals.update(chart=chart, graphs=graphs)
    return environment.get_template(name)


def write_page(path: Path, name: str, **values: object) -> None:
    path.write_text(template(name).render(**values), encoding="utf-8", errors="replace")


@dataclass
class Share:
    """One process's part of one record: every STEP-th function from FIRST on."""

    path: Path
    number: int
    first: int
    step: int
    folders: Folders
    counts: Path | None
    output: Path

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
        summary, unit = Summary(self.counts), record["unit"]
        if self.first == 0:
            add_unit(summary, unit)
        sources = Sources(self.path, unit, self.folders)
        indices = range(self.first, len(record["functions"]), self.step)
        described = {i: graphs.describe_graphs(record["functions"][i]) for i in indices}
        drawings = iter(graphs.draw([graph for pair in described.values() for graph in pair]))
        for index in indices:
            function = record["functions"][index]
            stem = re.sub(r"[^A-Za-z0-9_]", "-", function["symbol"])[:60]
            page = f"{PAGES}/{self.number}-{index}-{stem}.html"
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
    paths: list[Path], folders: Folders, counts: Path | None, draft: Path, jobs: int
) -> Summary:
    (draft / PAGES).mkdir()
    shares = [
        Share(path, number, first, step, folders, counts, draft)
        for number, path in enumerate(paths)
        for size in [path.stat().st_size if path.is_file() else 0]
        for step in [max(1, min(jobs, size // BYTES_PER_SHARE))]
        for first in range(step)
    ]
    summary = Summary(counts)
    with ProcessPoolExecutor(min(jobs, len(shares))) as pool:
        for part in pool.map(Share.write, shares):
            summary.absorb(part)
    summary.finish()
    write_page(draft / "index.html", "index.html", root="", summary=summary)
    for name in ASSETS:
        shutil.copyfile(TEMPLATES / name, draft / name)
    return summary


def write_site(
    paths: list[Path], folders: Folders, counts: Path | None, output: Path, jobs: int
) -> Summary:
    """Nothing reaches OUTPUT until every page has been made."""
    nearest = next(folder for folder in [output, *output.absolute().parents] if folder.is_dir())
    try:
        with tempfile.TemporaryDirectory(prefix=".rtlbe-report-", dir=nearest) as draft:
            summary = write_draft(paths, folders, counts, Path(draft), jobs)
            output.mkdir(parents=True, exist_ok=True)
            shutil.rmtree(output / PAGES, ignore_errors=True)
            for made in list(Path(draft).iterdir()):
                made.replace(output / made.name)
    except OSError as error:
        raise Failure(f"cannot write {output}: {error.strerror}") from None
    except BrokenExecutor:
        raise Failure("a process that made pages was killed: try with fewer JOBS") from None
    return summary
