#!/bin/bash
# --stats=digest. The values follow from the manual's definition, and no release may change them.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

digest() {
    life "$@" --stats=digest --no-header
}

prints 0000000000000000 digest -p '!'
prints 5f9cda63b2dfdb6f digest @glider
prints 5f9cda63b2dfdb6f digest @glider -n 2
prints 07853bd3b087af4a digest -r /2/4 -p "AB\$.C!"
prints 0bf95dd4d344b7e5 digest -p $'#Life 1.06\n0 0\n2305843009213693952 2305843009213693953'
prints '{"digest":"5f9cda63b2dfdb6f"}' life @glider --stats=digest --json
refuses 2 'a chart needs a column' life @glider --stats=generation,digest -f svg

# A full square of side 2^40.
{
    printf '[M2]\n%s\n' "$(printf '********$%.0s' {1..8})"
    for ((level = 4, node = 1; level <= 40; level++, node++)); do
        echo $level $node $node $node $node
    done
} >square.mc
prints cfe33d17cad214e8 digest square.mc

life @glider_gun -n 3000 -o gun.rle
life gun.rle -o gun.mc
expected=$(digest gun.rle)
prints "$expected" digest gun.mc
for engine in tiles hash; do
    prints "$expected" digest @glider_gun -n 3000 --engine $engine
done

# Sums of powers are prone to collide on cells a power of two apart, and on Thue-Morse rows.
for ((bits = 3; bits < 62; bits++)); do
    for distance in $(((1 << bits) - 1)) $((1 << bits)) $(((1 << bits) + 1)); do
        printf '#Life 1.06\n0 0\n%d 0\n' $distance >"pair$distance.lif"
    done
done
row=ob
for length in {2..13}; do
    opposite=$(tr ob bo <<<"$row")
    echo "2o${row}${opposite}o!" >"row$length.rle"
    echo "2o${opposite}${row}o!" >"row-opposite$length.rle"
    row+=$opposite
done
same 'distinct digests' "$(digest pair*.lif row*.rle | sort -u | wc -l)" $((59 * 3 + 12 * 2))
