"""The automatic choice of engine against each engine forced."""
import statistics
from collections.abc import Mapping, Sequence
from functools import partial

from process import EXIT_LIMIT, EXIT_USAGE, KILLED, Command, Failure, Run, fastest, life, run, timed
from table import Cells, Figure, Table, duration
from workloads import (BREEDER, CORDERSHIP_GUN, METACATACRYST, METAPIXELS, SPACEFILLER,
                       STAR_WARS, TURING_MACHINE, TWIN_PRIMES, Source, classic,
                       opposing_streams, soup)

FORCED = ["tiles", "dense", "hash"]

# A forced engine is stopped once it has taken this many times the best so far, plus the grace.
PATIENCE = 3
GRACE_SECONDS = 0.05

WORST_RATIO = 3
WORST_EXTRA_SECONDS = 0.005
MEAN_RATIO = 1.3

# The pattern, a short run and a long run.
WORKLOADS = {
    "soup 256x256": (soup(256), 1000, 10**6),
    "soup 2000x2000": (soup(2000), 100, 20000),
    "soup on a 1000x1000 torus": (soup(1000, torus=True), 100, 20000),
    "acorn": (classic("acorn"), 1000, 10**6),
    "Lidka": (classic("lidka"), 30000, 10**9),
    "glider gun": (classic("glider_gun"), 1000, 10**9),
    "Cordership gun": (CORDERSHIP_GUN, 1000, 10**6),
    "rake breeder": (BREEDER, 1000, 10**6),
    "spacefiller": (SPACEFILLER, 1000, 10**6),
    "twin primes": (TWIN_PRIMES, 1000, 10**5),
    "Turing machine": (TURING_MACHINE, 1000, 10**6),
    "metapixel galaxy": (METAPIXELS, 100, 10**6),
    "metacatacryst": (METACATACRYST, 10000, 10**8),
    "Star Wars on a 1000x1000 torus": (soup(1000, torus=True, rule=STAR_WARS), 100, 20000),
    "Star Wars soup 256x256": (soup(256, rule=STAR_WARS), 100, 3000),
    "LifeHistory soup 256x256": (soup(256, rule="LifeHistory"), 1000, 10**5),
}


def outcome(result: Run) -> str:
    others = {KILLED: f"> {duration(result.seconds)}", EXIT_USAGE: "n/a", EXIT_LIMIT: "too large"}
    return others.get(result.status, duration(result.seconds))


def compare(source: Source, generations: int) -> Cells:
    def command(engine: str) -> Command:
        return life("--engine", engine, "--max-memory", "2G", "-n", generations, "--marks",
                    "--stats", source())

    auto = timed(command("auto"))
    best = auto.seconds
    forced = []
    for engine in FORCED:
        result = fastest(partial(run, command(engine), allow=(KILLED, EXIT_USAGE, EXIT_LIMIT),
                                 limit=PATIENCE * best + GRACE_SECONDS))
        if result.status == 0:
            if result.output != auto.output:
                raise Failure(f"{engine} and auto disagree")
            best = min(best, result.seconds)
        forced.append(result)

    # Taking a stopped engine at the time it had used can only count against auto.
    rivals = [result.seconds for result in forced if result.status in (0, KILLED)]
    if not rivals:
        raise Failure("no forced engine ran")
    rival = min(rivals)
    return [*map(outcome, [auto, *forced]),
            Figure(auto.seconds / rival, at_most=WORST_RATIO + WORST_EXTRA_SECONDS / rival)]


def summary(ratios: Sequence[Figure]) -> Mapping[str, Cells]:
    no_times = [""] * (1 + len(FORCED))
    mean = statistics.geometric_mean(ratio.value for ratio in ratios)
    return {
        "**Geometric mean**": [*no_times, Figure(mean, at_most=MEAN_RATIO)],
        "**Worst case**": [*no_times, max(ratios, key=lambda ratio: ratio.value / ratio.at_most)],
    }


def stream_against_hash(source: Source, generations: int, goal: float) -> Cells:
    stream, plain = (timed(life("--engine", engine, "-n", generations, "--stats", source()))
                     for engine in ("stream", "hash"))
    if stream.output != plain.output:
        raise Failure("stream and hash disagree")
    return [duration(stream.seconds), duration(plain.seconds),
            Figure(plain.seconds / stream.seconds, at_least=goal)]


TABLES = [
    Table(
        "The choice of engine",
        "One thread and 2 GiB. An engine that falls far behind is stopped (>), and all that\n"
        "finish must agree. The worst case is the row that comes nearest to, or furthest past,\n"
        f"{WORST_RATIO} times the best forced engine plus {WORST_EXTRA_SECONDS * 1000:g} ms.",
        ["Pattern, generations", "auto", *FORCED, "auto / best"],
        {f"{name}, {generations:,}": partial(compare, source, generations)
         for name, (source, *lengths) in WORKLOADS.items() for generations in lengths},
        summary),
    Table(
        "StreamLife against HashLife",
        "One thread. The streams are 2000 spaceships each, at uneven intervals. Nothing passes in\n"
        "the Turing machine, so that row shows what the layers cost.",
        ["Pattern, generations", "stream", "hash", "Times as fast"],
        {
            "layers: opposing streams, 2^17":
                partial(stream_against_hash, opposing_streams, 2**17, 5),
            "layers: Turing machine, 2^20":
                partial(stream_against_hash, TURING_MACHINE, 2**20, 0.4),
        }),
]
