"""How time follows the amount of work, the number of threads and other processes."""
import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from process import Command, Missing, Run, fastest, life, run, timed
from table import Cells, Figure, Table, duration
from workloads import METAPIXELS, PROPAGATOR, Source, random_square, soup


def soup_job(engine: str, side: int, generations: int, threads: int = 1) -> Command:
    return life("--engine", engine, *random_square(side, torus=engine == "dense"),
                "-n", generations, "--stats", threads=threads)


def tenfold(small: Run, large: Run) -> Cells:
    return [duration(small.seconds), duration(large.seconds),
            Figure(large.seconds / small.seconds, at_most=12)]


def more_cells(engine: str, generations: int) -> Cells:
    return tenfold(*(timed(soup_job(engine, side, generations)) for side in (3000, 9487)))


def more_generations(engine: str, generations: int) -> Cells:
    return tenfold(*(timed(soup_job(engine, 3000, n)) for n in (generations, 10 * generations)))


def more_frames(rule: str, start: int) -> Cells:
    """A frame's cost depends on what it shows, so the soup first runs until that is steady."""
    def write(frames: int) -> Run:
        shutil.rmtree("out", ignore_errors=True)
        return run(life("steady.rle", "-n", frames - 1, "-z", 1, "-o", "out/%d.png"))

    run(life(*random_square(1000, torus=True), "-r", rule, "-n", start, "-o", "steady.rle"))
    return tenfold(*(fastest(partial(write, frames)) for frames in (100, 1000)))


def need_two_cpus() -> None:
    if (os.cpu_count() or 1) < 2:
        raise Missing("there is only one CPU")


def two_threads(engine: str, generations: int, goal: float) -> Cells:
    need_two_cpus()
    one, two = (timed(soup_job(engine, 8000, generations, threads)).seconds for threads in (1, 2))
    return [duration(one), duration(two), Figure(one / two, at_least=goal)]


def many_jobs(*arguments: object, goal: float) -> Cells:
    need_two_cpus()
    one, two = (timed(life(*arguments, threads=threads)).seconds for threads in (1, 2))
    return [duration(one), duration(two), Figure(one / two, at_least=goal)]


def identify_folder() -> Cells:
    run(life("--random", "16x16", "--seeds", "1..2000", "-o", "folder/%i.rle"))
    return many_jobs("-i", *(f"folder/{index}.rle" for index in range(2000)), goal=1.7)


def sweep_rules() -> Cells:
    def digits(bits: int) -> str:
        return "".join(str(count) for count in range(9) if bits >> count & 1)

    with open("rules.txt", "w", encoding="ascii") as rules:
        for bits in random.Random(1).sample(range(1 << 17), 1000):
            print(f"B{digits(bits >> 9 << 1)}/S{digits(bits)}", file=rules)
    return many_jobs("--random", "64x64", "--torus", "64x64", "--seed", 1, "--rules", "rules.txt",
                     "-n", 500, "--stats=fill", "--with", "rule", goal=1.5)


def side_by_side(engine: str, generations: int) -> Cells:
    def pair(threads: int) -> Run:
        with ThreadPoolExecutor(2) as pool:
            both = pool.map(run, [soup_job(engine, 8000, generations, threads)] * 2)
            return max(both, key=lambda each: each.seconds)

    need_two_cpus()
    cpus = os.cpu_count() or 2
    fair, crowded = (fastest(partial(pair, threads)).seconds for threads in (cpus // 2, cpus))
    return [duration(fair), duration(crowded), Figure(crowded / fair, at_most=1.15)]


def hash_threads(source: Source, generations: int) -> Cells:
    def measure(threads: int) -> list[float]:
        command = [os.environ["HASH_THREADS"], threads, generations, "hash-threads.mc"]
        return [float(word) for word in run(command).output.split()]

    if "HASH_THREADS" not in os.environ:
        raise Missing("HASH_THREADS is not set")
    run(life(source(), "-o", "hash-threads.mc"))
    needed, _, _ = measure(1)
    cells: list[str] = []
    for threads in (2, 8, 32):
        results, serial_seconds, cpu_seconds = measure(threads)
        cells += [f"{1 - needed / results:.1%}", f"{serial_seconds / cpu_seconds:.1%}"]
    return cells


TABLES = [
    Table(
        "Ten times the work",
        "Soups on one thread: dense on a torus, tiles on the plane. The smaller soup is\n"
        "3000x3000, and frames are 1000x1000.",
        ["Ten times the", "Before", "After", "Ratio"],
        {
            "cells: dense, 1000 generations": partial(more_cells, "dense", 1000),
            "cells: tiles, 300 generations": partial(more_cells, "tiles", 300),
            "generations: dense, from 1000": partial(more_generations, "dense", 1000),
            "generations: tiles, from 300": partial(more_generations, "tiles", 300),
            "frames: PNG of ash, from 100": partial(more_frames, "B3/S23", 10000),
            "frames: PNG of lasting chaos, from 100": partial(more_frames, "B34/S34", 100),
        }),
    Table(
        "Two threads",
        "An 8000x8000 soup, the time to make it included.",
        ["Engine, generations", "One thread", "Two threads", "Times as fast"],
        {
            "threads: dense, 3000": partial(two_threads, "dense", 3000, goal=1.8),
            "threads: tiles, 1000": partial(two_threads, "tiles", 1000, goal=1.6),
        }),
    Table(
        "Many jobs",
        "The files hold 16x16 soups. Each rule runs a soup on a 64x64 torus for 500 generations.",
        ["Jobs", "One thread", "Two threads", "Times as fast"],
        {
            "jobs: -i over 2000 files": identify_folder,
            "jobs: a sweep of 1000 rules": sweep_rules,
        }),
    Table(
        "HashLife on threads",
        "Repeated is the share of computed results that one thread would not have needed.\n"
        "Serial is the time in which only one thread had work, as a share of all CPU time.\n"
        "It includes all growth of the store, although threads share that work. With\n"
        "fewer CPUs than threads, both figures are estimates.",
        ["Pattern, generations", "2: repeated", "serial", "8: repeated", "serial",
         "32: repeated", "serial"],
        {
            "hash: 2000x2000 soup, 2^11": partial(hash_threads, soup(2000), 2**11),
            "hash: metapixel galaxy, 2^18": partial(hash_threads, METAPIXELS, 2**18),
            "hash: linear propagator, 2^24": partial(hash_threads, PROPAGATOR, 2**24),
        }),
    Table(
        "Two processes at once",
        "Each advances an 8000x8000 soup, with threads for half the CPUs or for all of them.\n"
        "Threads that spin while they wait would make the second case slower.",
        ["Engine, generations", "Half each", "All each", "Ratio"],
        {
            "side by side: dense, 2000": partial(side_by_side, "dense", 2000),
            "side by side: tiles, 500": partial(side_by_side, "tiles", 500),
        }),
]
