"""life against bgolly and ffmpeg, on the same work."""
import shutil
from functools import partial
from pathlib import Path

from process import Command, Failure, Run, fastest, installed, life, run, timed
from table import Cells, Figure, Table, duration
from workloads import (METACATACRYST, METAPIXELS, STAR_WARS, TURING_MACHINE, TWIN_PRIMES, Source,
                       classic, from_golly, golly_folder, soup)

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
LETTERED_RULE = "B3-jknr4ity5ijk6i8/S23-a4city6c7c"


def compare(ours: Run, theirs: Run, goal: float) -> Cells:
    return [duration(ours.seconds), duration(theirs.seconds),
            Figure(theirs.seconds / ours.seconds, at_least=goal)]


def last_number(result: Run) -> int:
    return int(result.output.split()[-1].replace(",", ""))


def advance(source: Source, generations: int, goal: float, algorithm: str = "QuickLife",
            every: bool = False, their_source: Source | None = None) -> Cells:
    bgolly = [installed("bgolly"), "-a", algorithm, "-s", f"{golly_folder()}/Rules/", "-M", 2000,
              "-m", generations]
    ours = timed(life("-n", generations, *(["-e", 1] if every else []), "--marks",
                      "--stats=population", source()))
    theirs = timed([*bgolly, *(["-i", 1] if every else []), (their_source or source)()])
    if last_number(ours) != last_number(theirs):
        raise Failure(f"population {last_number(ours)}, but bgolly has {last_number(theirs)}")
    return compare(ours, theirs, goal)


def star_wars(goal: float) -> Cells:
    """bgolly is fastest with the same rule spelled as Larger than Life."""
    source, copy = soup(1000, torus=True, rule=STAR_WARS), Path("star-wars.rle")
    copy.write_text(source().read_text().replace(STAR_WARS, "R1,C4,M0,S3..5,B2..2,NM"))
    return advance(source, 1000, goal, "Larger than Life", their_source=lambda: copy)


def write_files(command: Command, count: int) -> Run:
    """Each run starts with an empty folder out/, and must leave `count` files in it."""
    def attempt() -> Run:
        shutil.rmtree("out", ignore_errors=True)
        Path("out").mkdir()
        result = run(command)
        written = len(list(Path("out").iterdir()))
        if written != count:
            raise Failure(f"{written} files were written, not {count}")
        return result
    return fastest(attempt)


def convert(source: Source, goal: float) -> Cells:
    copy = Path("out/copy.rle")
    theirs = write_files([installed("bgolly"), "-q", "-q", "-m", 0, "-o", copy, source()], 1)
    expected = last_number(run(life("--stats=population", copy)))
    ours = write_files(life(source(), "-o", copy), 1)
    if last_number(run(life("--stats=population", copy))) != expected:
        raise Failure("the two copies differ in population")
    return compare(ours, theirs, goal)


def frames(size: str, count: int, goal: float) -> Cells:
    theirs = write_files([installed("ffmpeg"), "-nostdin", "-v", "error", "-f", "lavfi",
                          "-i", f"life=size={size}:ratio=0.375:seed=1", "-threads", 1,
                          "-frames:v", count, "out/%04d.png"], count)
    ours = write_files(life("--random", size, "--density", 0.375, "--seed", 1, "--torus", size,
                            "-n", count - 1, "-z", 1, "-o", "out/%04d.png"), count)
    return compare(ours, theirs, goal)


TABLES = [
    Table(
        "Against bgolly",
        "Whole processes on one thread, reading the same file; the final populations must agree.\n"
        "bgolly uses HashLife for the gun's curve and the last four rows, and else QuickLife.",
        ["Work", "life", "bgolly", "Times as fast"],
        {
            "start-up: glider gun, 1000 generations":
                partial(advance, classic("glider_gun"), 1000, goal=1.5),
            "torus: 1000x1000, 2000 generations":
                partial(advance, soup(1000, torus=True), 2000, goal=160),
            "soup: 3000x3000, 1000 generations": partial(advance, soup(3000), 1000, goal=10),
            "ash: 1000x1000 soup, 20000 generations": partial(advance, soup(1000), 20000, goal=4.5),
            "methuselah: Lidka, 30000 generations":
                partial(advance, classic("lidka"), 30000, goal=4),
            "curve: 1000x1000 soup, 5000 populations":
                partial(advance, soup(1000), 5000, goal=4, every=True),
            "rule B3678/S34678: 2000x2000 soup, 1000 generations":
                partial(advance, soup(2000, rule="B3678/S34678"), 1000, goal=5),
            "rule B3/S2-i34q: 2000x2000 soup, 1000 generations":
                partial(advance, soup(2000, rule="B3/S2-i34q"), 1000, goal=1.5),
            "rule with many letters: 1000x1000 soup, 1000 generations":
                partial(advance, soup(1000, rule=LETTERED_RULE), 1000, goal=1.3),
            "curve: glider gun, 2^17 populations":
                partial(advance, classic("glider_gun"), 2**17, goal=1, algorithm="HashLife",
                        every=True),
            "convert: 4000x4000 soup, RLE to RLE": partial(convert, soup(4000), goal=6),
            "twin primes, 2^17 generations":
                partial(advance, TWIN_PRIMES, 2**17, goal=3, algorithm="HashLife"),
            "Turing machine, 2^20 generations":
                partial(advance, TURING_MACHINE, 2**20, goal=4, algorithm="HashLife"),
            "metapixel galaxy, 2^20 generations":
                partial(advance, METAPIXELS, 2**20, goal=6, algorithm="HashLife"),
            "metacatacryst, 2^30 generations":
                partial(advance, METACATACRYST, 2**30, goal=2.5, algorithm="HashLife"),
        }),
    Table(
        "Many states and long ranges",
        "As above, against bgolly's fastest algorithm for each.",
        ["Work", "life", "bgolly", "Times as fast"],
        {
            "Star Wars: 1000x1000 torus, 1000 generations": partial(star_wars, goal=80),
            "LifeHistory: 500x500 soup, 512 generations":
                partial(advance, soup(500, rule="LifeHistory"), 512, goal=50,
                        algorithm="RuleLoader"),
            "Bosco's rule, range 5: 500x500 torus, 500 generations":
                partial(advance, soup(500, torus=True, rule=BOSCO), 500, goal=5,
                        algorithm="Larger than Life"),
            "WireWorld computer, 2^21 generations":
                partial(advance, from_golly("WireWorld/primes.mc"), 2**21, goal=2,
                        algorithm="RuleLoader"),
            "Evoloop, 8192 generations":
                partial(advance, from_golly("Loops/Evoloop.rle"), 8192, goal=2,
                        algorithm="RuleLoader"),
        }),
    Table(
        "Against ffmpeg",
        "PNG frames of a soup on a torus, one pixel for each cell, against ffmpeg's `life` source.",
        ["Work", "life", "ffmpeg", "Times as fast"],
        {"frames: 300 of 1280x720": partial(frames, "1280x720", 300, goal=15)}),
]
