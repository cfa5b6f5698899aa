"""The report as text."""

from collections import Counter

from .gate import CHEAPER, DEARER, GONE, NEW, STATES, Comparison
from .summary import Place, Summary, amount, quantity

LONGEST_SOURCE = 120


def print_totals(summary: Summary) -> None:
    print(f"{summary.scope}.\n")
    print("pass       functions")
    for name, taken in summary.taken.items():
        print(f"{name:10}{taken:10}")
    for text, rows in (summary.troubles | summary.retreats).items():
        first = f"{rows[0].symbol} at {rows[0].position}"
        print(f"\n{text}\n  {quantity(len(rows), 'function')}, first {first}")
    for warning in summary.warnings:
        print(f"\nwarning: {warning}")
    print(f"\n{summary.ranking}")


def print_worst_places(summary: Summary) -> None:
    if not summary.places:
        print(f"\nThere are no remarks{' on code that ran' if summary.knows_runs else ''}.")
    for title, places in summary.worst_places.items():
        print(f"\n{title}:")
        print_places(places, summary.knows_runs)


def print_places(places: list[Place], knows_runs: bool) -> None:
    figures = [amount(place.runs if knows_runs else place.cost) for place in places]
    width = max(8, *map(len, figures))
    for figure, place in zip(figures, places, strict=True):
        print(f"\n{figure:>{width}}  {place.position}, in {place.function}")
        print(f"{'':{width}}  {place.text}")
        if place.source:
            print(f"{'':{width}}  | {place.source[:LONGEST_SOURCE]}")


def print_comparison(comparison: Comparison) -> None:
    print(f"{quantity(comparison.paired, 'function')} compared with the baseline.", end="")
    came, went = comparison.count(NEW), comparison.count(GONE)
    print(f"  Besides those, {came} came and {went} went." if came or went else "")
    print(f"Net cost: {comparison.count(DEARER)} dearer, {comparison.count(CHEAPER)} cheaper.")
    for verdict in comparison.verdicts:
        if verdict.state in (DEARER, CHEAPER):
            costs = f"{amount(verdict.before)} -> {amount(verdict.after)} {verdict.function.unit}"
            print(f"{verdict.state:>8}  {verdict.function.name}: {costs}")
    tally = Counter(change.state for change in comparison.changes if change.is_spill)
    print(f"\nSpills: {', '.join(f'{tally[state]} {state}' for state in STATES)}.")
    for change in comparison.changes:
        function, costs = change.function, " -> ".join(map(amount, change.costs))
        where = f"{change.example.position}, in {function.name}"
        print(f"\n{change.state:>8}  {where}: {costs} {function.unit}\n{'':10}{change.text}")
