"""The patterns that are measured. Each is made or found only when a row asks for its path."""
import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

from process import Missing, installed, life, run

Source = Callable[[], Path]

DATA = Path(__file__).resolve().parents[2] / "data"

STAR_WARS = "345/2/4"


def random_square(side: int, torus: bool = False) -> list[str]:
    """Options for a soup of density 3/8, about the most fertile."""
    size = f"{side}x{side}"
    grid = ["--torus", size] if torus else []
    return ["--random", size, "--density", "0.375", "--seed", "bench", *grid]


@cache
def soup_file(side: int, torus: bool, rule: str) -> Path:
    path = Path(f"soup-{side}-{torus}-{rule.replace('/', '')}.rle")
    run(life(*random_square(side, torus), "-r", rule, "--marks", "-o", path))
    return path


def soup(side: int, torus: bool = False, rule: str = "B3/S23") -> Source:
    return lambda: soup_file(side, torus, rule)


@cache
def opposing_streams() -> Path:
    """Two streams of 2000 lightweight spaceships at uneven intervals, about to pass each other."""
    intervals = random.Random(1)
    gaps = [intervals.randint(8, 26) for _ in range(4000)]

    def stream(ship: list[str], gaps: list[int], indent: int) -> str:
        return "$".join(f"{indent}b" + "".join(f"{row}{gap}b" for gap in gaps) for row in ship)

    east = stream(["o2bob", "4bo", "o3bo", "b4o"], gaps[:2000], 1)
    west = stream(["bo2bo", "o4b", "o3bo", "4ob"], gaps[2000:], sum(gaps[:2000]) + 5 * 2000)
    path = Path("opposing-streams.rle")
    path.write_text(f"x = 0, y = 0\n{east}40${west}!\n")
    return path


def classic(name: str) -> Source:
    return lambda: DATA / f"{name}.rle"


def golly_folder() -> Path:
    return Path(installed("bgolly")).resolve().parents[1] / "share/golly"


def from_golly(name: str) -> Source:
    def find() -> Path:
        path = golly_folder() / "Patterns" / name
        if not path.exists():
            raise Missing(f"Golly's Patterns folder has no {name}")
        return path
    return find


BREEDER = from_golly("Life/Breeders/rake-breeder.rle")
SPACEFILLER = from_golly("Life/Breeders/spacefiller.rle")
TWIN_PRIMES = from_golly("Life/Miscellaneous/twinprimes.rle")
TURING_MACHINE = from_golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle")
CORDERSHIP_GUN = from_golly("Life/Guns/Cordership-gun-p784.rle")
METAPIXELS = from_golly("HashLife/metapixel-galaxy.mc.gz")
METACATACRYST = from_golly("HashLife/metacatacryst.mc")
PROPAGATOR = from_golly("HashLife/linear-propagator-p237228340.mc.gz")
