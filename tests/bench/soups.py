"""Whether soups are settled and counted far faster than Golly can merely run them."""
import csv
from functools import partial

from process import Failure, installed, life, run, timed
from scaling import need_two_cpus
from table import Cells, Figure, Table, duration

SOUPS = 100_000
GOLLY_SOUPS = 100
# Percentages in Catagolue's census (Adam P. Goucher and contributors, October 2020).
SHARES = {"block": 30.89, "blinker": 28.68, "beehive": 16.37, "glider": 8.782, "loaf": 4.829,
          "boat": 4.465, "ship": 3.076, "tub": 0.9722, "pond": 0.9457, "long boat": 0.3132}
OBJECTS_PER_SOUP = 21.85


def check_shares(report: str) -> None:
    counts = [(row["name"], int(row["count"])) for row in csv.DictReader(report.splitlines())]
    total = sum(count for _, count in counts)
    if abs(total / SOUPS / OBJECTS_PER_SOUP - 1) > 0.01:
        raise Failure(f"a soup leaves {total / SOUPS:.2f} objects")
    for name, share in SHARES.items():
        found = 100 * dict(counts).get(name, 0) / total
        if abs(found / share - 1) > 0.05:
            raise Failure(f"the share of {name} is {found:.4f}%")


def against_golly(seed: str) -> Cells:
    bgolly = installed("bgolly")
    search = timed(life("--soups", SOUPS, "--seed", seed))
    check_shares(search.output)
    seconds = 0.0
    for number in range(GOLLY_SOUPS):
        run(life(f"@soup:{seed}{number}", "-o", "soup.rle"))
        seconds += run([bgolly, "-q", "-q", "-m", 2000, "soup.rle"]).seconds
    ours, theirs = search.seconds / SOUPS, seconds / GOLLY_SOUPS
    return [f"{1 / ours:,.0f}", f"{1 / theirs:,.0f}", Figure(theirs / ours, at_least=20)]


def two_threads(*options: str) -> Cells:
    need_two_cpus()
    one, two = (timed(life("--soups", SOUPS, "--seed", "k_test", *options, threads=threads))
                for threads in (1, 2))
    if one.output != two.output:
        raise Failure("the report depends on the number of threads")
    return [duration(one.seconds), duration(two.seconds),
            Figure(one.seconds / two.seconds, at_least=1.9)]


def rows_against_census(count: int, *options: str) -> Cells:
    search = ["--soups", count, "--seed", "k_test", *options]
    census, rows = timed(life(*search)), timed(life(*search, "--stats", "--with", "seed"))
    if len(rows.output.splitlines()) != 1 + count:
        raise Failure("not every soup has a row")
    return [duration(census.seconds), duration(rows.seconds),
            Figure(rows.seconds / census.seconds, at_most=3)]


TABLES = [
    Table(
        "Soups",
        f"Soups a second. One thread settles and counts {SOUPS:,}, and the ten commonest objects\n"
        "must each be within 5% of their share on Catagolue. Golly advances the first\n"
        f"{GOLLY_SOUPS} by 2,000 generations, in a process each.",
        ["Seed", "life", "bgolly", "Times as fast"],
        {"k_test": partial(against_golly, "k_test")}),
    Table(
        "Soups on two threads",
        f"The first {SOUPS:,} soups of k_test.",
        ["Report", "One thread", "Two threads", "Times as fast"],
        {"threads: census of soups": two_threads}),
    Table(
        "A row for each soup",
        "A search with `--stats --with seed` against its census, on one thread.",
        ["Soups", "Census", "Rows", "Times as long"],
        {
            "rows: 20,000 in C1": partial(rows_against_census, 20_000),
            "rows: 5,000 in D8_1": partial(rows_against_census, 5000, "--symmetry", "D8_1"),
            "rows: 300 of 100x100": partial(rows_against_census, 300, "--random", "100x100"),
        }),
]
