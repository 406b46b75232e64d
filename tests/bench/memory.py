"""Peak resident memory: against --max-memory, and for each cell of a dense grid."""
from functools import partial

from process import EXIT_LIMIT, Command, Failure, life, run, timed
from table import Cells, Figure, Table, duration, mebibytes
from workloads import (METACATACRYST, METAPIXELS, STAR_WARS, Source, classic, from_golly,
                       random_square, soup)

LIMIT_MIB = 64
DENSE_SIDE = 16384


def under_limit(engine: str, source: Source, generations: int, fits: bool = True) -> Cells:
    result = run(life("--engine", engine, "--max-memory", f"{LIMIT_MIB}M", "-n", generations,
                      "--stats", source()), allow=() if fits else (EXIT_LIMIT,))
    return ["refused" if result.status else duration(result.seconds), mebibytes(result.peak_bytes),
            Figure(result.peak_bytes / (LIMIT_MIB * 2**20), at_most=1.1)]


def quarter(engine: str, source: Source, generations: int, threads: int = 1) -> Cells:
    job = life("--engine", engine, "-n", generations, "--stats", source(), threads=threads)
    free = timed(job)
    tight = timed([*job, "--max-memory", f"{free.peak_bytes // 4096}K"])
    if tight.output != free.output:
        raise Failure("the limit changed the result")
    return [mebibytes(free.peak_bytes), duration(free.seconds), duration(tight.seconds),
            Figure(tight.seconds / free.seconds, at_most=3)]


def dense_grid(*output: str) -> Cells:
    peak = run(life("--engine", "dense", "-n", 10, soup(DENSE_SIDE, torus=True)(),
                    *output)).peak_bytes
    return [mebibytes(peak), Figure(8 * peak / DENSE_SIDE**2, at_most=2.5)]


def dense_states(from_file: bool) -> Cells:
    source: Command = [*random_square(DENSE_SIDE, torus=True), "-r", STAR_WARS]
    if from_file:
        run(life(*source, "-n", 3, "-o", "states.rle"))
        source = ["states.rle"]
    peak = run(life(*source, "-n", 10, "--stats")).peak_bytes
    return [mebibytes(peak), Figure(8 * peak / DENSE_SIDE**2, at_most=5)]


TABLES = [
    Table(
        "Memory under a limit",
        f"Peak resident memory with `--max-memory {LIMIT_MIB}M`. The rows marked too large are\n"
        "meant to be refused, without passing the limit on the way. No peak reads below that of\n"
        "the Python process that starts the run, because Linux carries it across exec.",
        ["Engine, pattern, generations", "Time", "Peak", "Peak / limit"],
        {
            "hash, soup 2000x2000, 2000": partial(under_limit, "hash", soup(2000), 2000),
            "hash, metacatacryst, 2^30": partial(under_limit, "hash", METACATACRYST, 2**30),
            "tiles, soup 6000x6000, 100": partial(under_limit, "tiles", soup(6000), 100),
            "tiles, soup 16384x16384 (too large), 100":
                partial(under_limit, "tiles", soup(16384), 100, fits=False),
            "auto, soup 6000x6000, 1000": partial(under_limit, "auto", soup(6000), 1000),
            "auto, soup 1000x1000, 10^6": partial(under_limit, "auto", soup(1000), 10**6),
            "auto, puffer train, 10^9":
                partial(under_limit, "auto", classic("puffer_train"), 10**9),
        }),
    Table(
        "A quarter of the memory",
        "Each runs without a limit, and then with a quarter of that run's peak resident memory.",
        ["Engine, pattern, generations", "Peak", "No limit", "A quarter", "Ratio"],
        {
            "quarter: hash, soup 1000x1000, 2000": partial(quarter, "hash", soup(1000), 2000),
            "quarter: hash, metapixels, 2^16": partial(quarter, "hash", METAPIXELS, 2**16),
            "quarter: hash, WireWorld primes, 2^20":
                partial(quarter, "hash", from_golly("WireWorld/primes.mc"), 2**20),
            "quarter: hash, metacatacryst, 2^30":
                partial(quarter, "hash", METACATACRYST, 2**30),
            "quarter: hash, metacatacryst, 2^30, two threads":
                partial(quarter, "hash", METACATACRYST, 2**30, 2),
            "quarter: stream, metacatacryst, 2^30":
                partial(quarter, "stream", METACATACRYST, 2**30),
        }),
    Table(
        "Memory of a dense grid",
        f"Peak resident memory for 10 generations of a soup on a {DENSE_SIDE}x{DENSE_SIDE} torus.",
        ["Work", "Peak", "Bits per cell"],
        {
            "dense: load RLE, advance, count": partial(dense_grid, "--stats"),
            "dense: load RLE, advance, save RLE": partial(dense_grid, "-o", "saved.rle"),
            "four states: make soup, advance, count": partial(dense_states, from_file=False),
            "four states: load RLE, advance, count": partial(dense_states, from_file=True),
        }),
]
