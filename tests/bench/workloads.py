"""The patterns that are measured. Each is made or found only when a row asks for its path."""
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
