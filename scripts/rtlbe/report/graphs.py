"""The flow graph and the dominator tree, drawn by Graphviz.  Only numbers from the record go in."""

import subprocess
from collections import Counter, defaultdict

from markupsafe import Markup

from ..command import Failure, ending
from .records import Json
from .summary import amount, anchor, quantity
from .ties import TRAFFIC

# Beyond this, layout takes seconds and gives nothing that can be read.
MOST_BLOCKS = 150
ENTRY, EXIT = 0, 1
STYLE = """bgcolor=transparent; nodesep=0.2; ranksep=0.28; nslimit=2; mclimit=0.5;
node [shape=box, fontname=Helvetica, fontsize=10, height=0.25, width=0.5, margin="0.09,0.04"];
edge [arrowsize=0.6];"""


class Flow:
    """A function's blocks, without those that stand for an edge on which nothing was put."""

    def __init__(self, allocation: Json) -> None:
        self.blocks: list[Json] = allocation["blocks"]
        self.events: dict[int, Counter[str]] = defaultdict(Counter)
        for event in allocation["events"]:
            self.events[event["block"]][event["kind"]] += 1
        self.shown = {n for n, b in enumerate(self.blocks) if "index" in b or n in self.events}

    def label(self, number: int, detailed: bool) -> str:
        block, events = self.blocks[number], self.events[number]
        index = block.get("index")
        if index in (ENTRY, EXIT) and not events:
            return "entry" if index == ENTRY else "exit"
        lines = ["edge" if index is None else f"bb {index:d}"]
        if "location" in block:
            lines[0] += f", line {block['location'][1]:d}"
        if detailed:
            counts = [quantity(events[kind], kind) for kind in TRAFFIC if events[kind]]
            lines.append(", ".join([f"\u00d7{amount(block['frequency'])}", *counts]))
        return "\\n".join(lines)

    def nodes(self, detailed: bool) -> list[str]:
        statements = []
        for number in sorted(self.shown):
            block, events = self.blocks[number], self.events[number]
            style = "traffic" if events["spill"] + events["reload"] else "quiet"
            style += " looping" if "loop" in block else ""
            link = f', href="#{anchor(block["location"])}"' if "location" in block else ""
            statements.append(
                f'{number} [label="{self.label(number, detailed)}", class="{style}"{link}];'
            )
        return statements

    def flow_graph(self) -> str:
        edges = [
            f"{n} -> {to if to in self.shown else self.blocks[to]['successors'][0]:d};"
            for n in sorted(self.shown)
            for to in self.blocks[n]["successors"]
        ]
        return "\n".join(["digraph flow { id=f;", STYLE, *self.nodes(True), *edges, "}"])

    def dominator_tree(self) -> str:
        edges = [
            f"{parent if parent in self.shown else self.blocks[parent]['dominator']:d} -> {n};"
            for n in sorted(self.shown)
            if (parent := self.blocks[n].get("dominator")) is not None
        ]
        opening = "digraph dominators { id=d; splines=line;"
        return "\n".join([opening, STYLE, *self.nodes(False), *edges, "}"])


def describe_graphs(function: Json) -> list[str]:
    """The two graphs in Graphviz's language, or none if there is too much to draw."""
    flow = Flow(function["allocation"]) if "allocation" in function else None
    if not flow or len(flow.shown) > MOST_BLOCKS:
        return []
    return [flow.flow_graph(), flow.dominator_tree()]


def draw(graphs: list[str]) -> list[Markup]:
    """An svg element for each of GRAPHS.  One process draws them all."""
    try:
        dot = subprocess.run(
            ["dot", "-Tsvg"], input="\n".join(graphs), capture_output=True, encoding="utf-8"
        )
    except FileNotFoundError:
        raise Failure("HTML needs dot, from the package graphviz; --text does not") from None
    drawings = [
        Markup("<svg" + rest.partition("<?xml")[0]) for rest in dot.stdout.split("<svg")[1:]
    ]
    if len(drawings) != len(graphs):
        raise Failure(f"dot ended with {ending(dot.returncode)}: {dot.stderr}".rstrip(": \n"))
    return drawings
