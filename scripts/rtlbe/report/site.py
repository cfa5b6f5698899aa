"""Writes the HTML report: an index, and a page for each function."""

import functools
import gc
import re
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import jinja2

from . import chart, graphs, listing
from .records import Json, ReportError, load_record, reading
from .sources import Sources, file_name
from .summary import PASSES, Summary, add_function, amount, anchor, position, quantity

TEMPLATES = Path(__file__).parent / "templates"
ASSETS = ["report.css", "report.js"]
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
    environment.filters.update(amount=amount, anchor=anchor, quantity=quantity, path=file_name)
    environment.globals.update(passes=PASSES, position=position, chart=chart, graphs=graphs)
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
    source_root: Path | None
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
        summary, unit = Summary(), record["unit"]
        summary.stages[unit["stage"]] += self.first == 0
        sources = Sources(self.path, unit, self.source_root)
        indices = range(self.first, len(record["functions"]), self.step)
        described = {i: graphs.describe_graphs(record["functions"][i]) for i in indices}
        drawings = iter(graphs.draw([graph for pair in described.values() for graph in pair]))
        for index in indices:
            function = record["functions"][index]
            stem = re.sub(r"[^A-Za-z0-9_]", "-", function["symbol"])[:60]
            page = f"{PAGES}/{self.number}-{index}-{stem}.html"
            allocation = function.get("allocation")
            shadow = record["shadow"][index] if "shadow" in record else None
            write_page(
                self.output / page,
                "function.html",
                root="../",
                unit=unit,
                function=function,
                allocation=allocation,
                row=add_function(summary, record, index, sources, page),
                excerpts=list(listing.excerpts(function, sources, unit["language"])),
                classes=listing.classes_in_use(function),
                instructions=list(listing.instructions(function)),
                ranges=allocation and chart.lay_out(allocation),
                drawings=[next(drawings) for _ in described[index]],
                shadow=shadow,
                pairs=shadow and list(listing.side_by_side(shadow["gcc"], shadow["rtlbe"])),
            )
        return summary


def check_output(output: Path) -> None:
    """Only an earlier report is ever replaced."""
    if output.exists() and not output.is_dir():
        raise ReportError(f"{output} is not a folder: name another with --output")
    index = output / "index.html"
    in_the_way = any((output / name).exists() for name in ["index.html", PAGES, *ASSETS])
    if in_the_way and not (index.is_file() and SIGNATURE.encode() in index.read_bytes()):
        raise ReportError(f"{output} holds files that are no report: name another with --output")


def write_site(paths: list[Path], source_root: Path | None, output: Path, jobs: int) -> Summary:
    """Nothing reaches OUTPUT until every page has been made."""
    check_output(output)
    nearest = next(folder for folder in [output, *output.absolute().parents] if folder.is_dir())
    with tempfile.TemporaryDirectory(prefix=".rtlbe-report-", dir=nearest) as scratch:
        draft = Path(scratch)
        (draft / PAGES).mkdir()
        shares = [
            Share(path, number, first, step, source_root, draft)
            for number, path in enumerate(paths)
            for step in [max(1, min(jobs, path.stat().st_size // BYTES_PER_SHARE))]
            for first in range(step)
        ]
        summary = Summary()
        with ProcessPoolExecutor(max(1, min(jobs, len(shares)))) as pool:
            for part in pool.map(Share.write, shares):
                summary.absorb(part)
        summary.rows.sort(key=lambda row: (-row.cost, row.name, row.page))
        write_page(draft / "index.html", "index.html", root="", summary=summary)
        for name in ASSETS:
            shutil.copyfile(TEMPLATES / name, draft / name)

        output.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(output / PAGES, ignore_errors=True)
        for made in list(draft.iterdir()):
            made.replace(output / made.name)
    return summary
