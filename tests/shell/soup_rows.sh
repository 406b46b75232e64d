#!/bin/bash
# --soups with --stats, and labels on reports of soups.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# agree COUNT OPTION...: each row is the one that -s gives for that soup.
agree() {
    local soups
    mapfile -t soups < <(seq -f @soup:a%g 5 $(($1 + 4)))
    same "the rows of ${*:2}" "$(life --soups "$1" --first 5 --seed a -j 3 "${@:2}")" \
        "$(life "${soups[@]}" -s "${@:2}")"
}
agree 300 --stats --with seed,index,rule,symmetry
agree 40 --stats --symmetry D4_x1 --with symmetry,density
agree 40 --stats -r B3/S2-i34q --json
agree 20 --stats --symmetry 1x256
agree 20 --stats -r B0123478/S01234678
agree 10 --stats --engine tiles
agree 10 --stats --torus 20x20
agree 5 --stats=births,generation,deaths
agree 5 --stats=generation,states -r B3/S23/3 --torus 20x20
same 'rows of rectangles' \
    "$(life --stats --soups 9 --seed a --random 30x9 --density 0.3 --with density,seed)" \
    "$(life --stats --seeds 0..8 --seed a --random 30x9 --density 0.3 --with density,seed -s)"

prints 'seed,generation,population\nx0,,\nx1,,' \
    life --soups 2 --seed x -r B2/S --stats=generation,population --with seed -q
prints 'seed,generation\nk_test95146,' \
    life --soups 1 --first 95146 --seed k_test --stats=generation --with seed

# More soups than may wait for their turn, also with too little memory for all threads.
many=(life --soups 5000 --seed a --random 4x4 --stats --with seed)
whole=$("${many[@]}" -j 1)
prints "$whole" "${many[@]}" -j 2
prints "$whole" "${many[@]}" -j 256 --max-memory 16M

same 'the start of an endless search' \
    "$(timeout 60 life --soups 1e15 --seed a --random 4x4 --stats --with seed | head -n 3 || :)" \
    "$(head -n 3 <<<"$whole")"
says 3 'go on with --first' life --soups 1e15 --seed a --stats --time-limit 0.1 -o part.csv
prints "$(<part.csv)" life --soups "${messages##* }" --seed a --stats

same 'a labelled census' \
    "$(life --soups 9 --seed a --symmetry C2_4 -r B36/S23 --with seed,symmetry,rule --no-header)" \
    "$(life --soups 9 --seed a --symmetry C2_4 -r B36/S23 | sed '1d;s|^|a,C2_4,B36/S23,|')"

refuses 2 'only one report' life --soups 1 --stats --census
refuses 2 'no generations to chart' life --soups 1 --stats -f svg
