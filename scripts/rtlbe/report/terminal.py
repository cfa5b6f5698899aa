"""The report as text."""

from collections import Counter

from .gate import CHEAPER, DEARER, GONE, STATES, Comparison
from .summary import Summary, amount, quantity

LONGEST_SOURCE = 120


def print_totals(summary: Summary) -> None:
    print(f"{summary.scope}.\n")
    print("pass       functions")
    for name, taken in summary.taken.items():
        print(f"{name:9}{taken:11}")
    for text, rows in (summary.troubles | summary.retreats).items():
        first = f"{rows[0].symbol} at {rows[0].position}"
        print(f"\n{text}\n  {quantity(len(rows), 'function')}, first {first}")
    for warning in summary.warnings:
        print(f"\nwarning: {warning}")
    print(f"\n{summary.ranking}")


def print_worst_places(summary: Summary) -> None:
    if not summary.places:
        print(f"\nThere are no remarks{' on code that ran' if summary.knows_runs else ''}.")
        return
    print("\nThe worst places:")
    figures = [amount(p.runs if summary.knows_runs else p.cost) for p in summary.places]
    width = max(8, *map(len, figures))
    for figure, place in zip(figures, summary.places, strict=True):
        print(f"\n{figure:>{width}}  {place.position}, in {place.function}")
        print(f"{'':{width}}  {place.text}")
        if place.source:
            print(f"{'':{width}}  | {place.source[:LONGEST_SOURCE]}")


def print_comparison(comparison: Comparison) -> None:
    print(f"{quantity(comparison.paired, 'function')} compared with the baseline.", end="")
    if comparison.added or comparison.removed:
        print(f"  Besides those, {comparison.added} came and {comparison.removed} went.", end="")
    tally = Counter(change.state for change in comparison.changes)
    print(f"\nSpills: {', '.join(f'{tally[state]} {state}' for state in STATES)}.")
    for change in comparison.changes:
        access, state = change.example, change.state
        costs = amount(change.before if state == GONE else change.after)
        if state in (DEARER, CHEAPER):
            costs = f"{amount(change.before)} -> {costs}"
        print(f"\n{state:>8}  {access.position}, in {change.function.name}: {costs} for each call")
        verb = "was" if state == GONE else "is"
        print(f"{'':10}{access.variable} {verb} spilled ({access.cause}): {access.why}")
