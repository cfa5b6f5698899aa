"""The report as text."""

from .summary import PASSES, Summary, amount, quantity

LONGEST_SOURCE = 120


def print_totals(summary: Summary) -> None:
    print(f"{summary.scope}.  {summary.verdict}\n")
    print("pass       functions  fallbacks")
    for name in PASSES:
        print(f"{name:9}{summary.taken[name]:11}{summary.fallbacks[name]:11}")
    for trouble, rows in summary.troubles.items():
        first = f"{rows[0].symbol} at {rows[0].position}"
        print(f"\n{trouble}\n  {quantity(len(rows), 'function')}, first {first}")
    if summary.lto_warning:
        print(f"\nwarning: {summary.lto_warning}")


def print_worst_places(summary: Summary) -> None:
    if not summary.places:
        print("\nThere are no remarks.")
        return
    print("\nThe worst places, by added instructions for each call of the function:")
    for place in summary.places:
        print(f"\n{amount(place.cost):>8}  {place.position}, in {place.function}")
        print(f"{'':10}{place.text}")
        if place.source:
            print(f"{'':10}| {place.source[:LONGEST_SOURCE]}")
