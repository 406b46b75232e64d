"""Markdown tables whose rows are measured as they are printed."""
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from process import Failure, Missing


@dataclass(frozen=True)
class Figure:
    """A measured value and the bound that it should keep."""
    value: float
    at_least: float = -math.inf
    at_most: float = math.inf

    def holds(self) -> bool:
        return self.at_least <= self.value <= self.at_most

    def bound(self) -> str:
        return f"≥ {self.at_least:.3g}" if self.at_most == math.inf else f"≤ {self.at_most:.3g}"

    def __str__(self) -> str:
        return f"{self.value:.2f}"


Cells = Sequence[str | Figure]


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def mebibytes(size: int) -> str:
    return f"{size / 2**20:.1f} MiB"


def print_row(cells: Cells) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


@dataclass(frozen=True)
class Table:
    title: str
    method: str
    columns: Sequence[str]
    rows: Mapping[str, Callable[[], Cells]]
    # Further rows, made from the figures of those above.
    summary: Callable[[Sequence[Figure]], Mapping[str, Cells]] = lambda figures: {}
    lists_only_misses: bool = False

    def measure(self, words: Sequence[str]) -> list[str]:
        """Prints the rows whose names hold any of `words`; returns those that missed or failed."""
        names = [name for name in self.rows if any(word in name for word in words)]
        if not names:
            return []
        print(f"\n## {self.title}\n\n{self.method}\n")
        print_row(self.columns)
        print_row(["---"] + ["---:"] * (len(self.columns) - 1))
        faults: list[str] = []
        figures: list[Figure] = []

        def report(name: str, cells: Cells, only_if_missed: bool = False) -> None:
            measured = [cell for cell in cells if isinstance(cell, Figure)]
            missed = [figure for figure in measured if not figure.holds()]
            if missed or not only_if_missed:
                print_row([name, *cells])
            figures.extend(measured)
            faults.extend(f"{name}: {figure}, not {figure.bound()}" for figure in missed)

        for name in names:
            try:
                report(name, self.rows[name](), self.lists_only_misses)
            except Missing as missing:
                report(name, [f"skipped: {missing}"])
            except Failure as failure:
                report(name, [f"**failed: {failure}**"])
                faults.append(name)
        if figures:
            for name, cells in self.summary(figures).items():
                report(name, cells)
        return faults
