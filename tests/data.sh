#!/bin/bash
# Checks with the real program that each pattern in data/ does what its comment says.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/shell/lib.sh"

# NAME repeats PERIOD DX DY
# NAME settles LIFESPAN POPULATION GLIDERS
# NAME grows   PERIOD CELLS FROM_GENERATION KIND,PERIOD,DX,DY
table='
block              repeats     1    0    0
beehive            repeats     1    0    0
loaf               repeats     1    0    0
boat               repeats     1    0    0
tub                repeats     1    0    0
pond               repeats     1    0    0
eater              repeats     1    0    0
blinker            repeats     2    0    0
toad               repeats     2    0    0
beacon             repeats     2    0    0
clock              repeats     2    0    0
pulsar             repeats     3    0    0
mold               repeats     4    0    0
octagon            repeats     5    0    0
unix               repeats     6    0    0
figure_eight       repeats     8    0    0
galaxy             repeats     8    0    0
tumbler            repeats    14    0    0
pentadecathlon     repeats    15    0    0
queen_bee_shuttle  repeats    30    0    0
twin_bees_shuttle  repeats    46    0    0
glider             repeats     4    1    1
lwss               repeats     4   -2    0
mwss               repeats     4   -2    0
hwss               repeats     4   -2    0
schick_engine      repeats    12   -6    0
dart               repeats     3    0   -1
spider             repeats     5    0   -1
canada_goose       repeats     4   -1   -1
weekender          repeats     7    0   -2
loafer             repeats     7   -1    0
copperhead         repeats    10    0   -1
sir_robin          repeats     6   -1   -2
glider_gun         grows      30    5    0 gun,30,0,0
simkin_gun         grows     120    5    0 gun,120,0,0
space_rake         grows      20    5    0 puffer,20,10,0
block_layer        grows     288   32  564 puffer,288,-24,-24
puffer_train       grows     210  660 5533 puffer,140,0,-70
r-pentomino        settles  1103  116    6
b-heptomino        settles   148   28    2
pi-heptomino       settles   173   55    0
switch_engine      settles  3911  842   12
acorn              settles  5206  633   13
diehard            settles   130    0    0
thunderbird        settles   243   46    0
rabbits            settles 17331 1744   40
lidka              settles 29055 1625   28
'

# cells GENERATION: one line "X Y" for each live cell, relative to the top left corner of their box
# unless a second argument asks for their place on the plane.
cells() {
    life -n "$1" "$file" | awk -v placed="${2:-}" '
        BEGIN { left = x = y = 0 }
        /^#CXRLE/ && placed { split($2, position, /[=,]/); left = x = position[2]; y = position[3] }
        /^[#x]/ { next }
        {
            for (rest = $0; match(rest, /[bo$]/); rest = substr(rest, RSTART + 1)) {
                tag = substr(rest, RSTART, 1)
                for (run = RSTART > 1 ? substr(rest, 1, RSTART - 1) + 0 : 1; run > 0; run--) {
                    if (tag == "o") print x, y
                    if (tag == "$") { x = left; y++ } else x++
                }
            }
        }'
}

# identified FIELDS
identified() {
    life --identify "$file" | tail -n 1 | sed 's/"[^"]*"//' | cut -d , -f "$1"
}

repeats() {
    start=$(cells 0)
    for ((period = 1; period <= $1; period++)); do
        now=$(cells "$period")
        [ "$now" != "$start" ] || break
    done
    same "$name: period" "$period" "$1"
    same "$name: --identify" "$(identified 2-4)" "$1,$2,$3"
    same "$name: displacement" "$(life -n "$1" --stats=x,y "$file" | tail -n 1)" "$2,$3"
}

# The number of cells that differ 12 generations later. Once a pattern has settled, its oscillators
# are then back in phase, and each glider has left five cells for five others.
changes() {
    { cells "$1" placed; cells $(($1 + 12)) placed; } | sort | uniq -u | awk 'END { print NR }'
}

settles() {
    for ((first_quiet = $1 - 1; first_quiet <= $1; first_quiet++)); do
        changed=$(changes "$first_quiet")
        [ "$changed" -ne $((10 * $3)) ] || break
    done
    same "$name: lifespan" "$first_quiet" "$1"
    same "$name: --identify" "$(identified 6,7)" "$1,$2"
    same "$name: the change much later" "$(changes $(($1 + 1000)))" $((10 * $3))
    same "$name: population" "$(life -n "$1" --stats=population "$file" | tail -n 1)" "$2"
}

# The gain over one period is the same from every generation of two whole periods.
grows() {
    gains=$(life -n "$3" "$file" | life -n $((3 * $1)) -e 1 --stats=population |
        awk -v period="$1" '{ seen[NR] = $1 } NR > period + 1 { print $1 - seen[NR - period] }' |
        sort -u)
    same "$name: growth" "$gains" "$2"
    same "$name: --identify" "$(identified 1-4)" "$4"
}

while read -r name check first second third fourth; do
    file=$top/data/$name.rle
    case $check in
    repeats) repeats "$first" "$second" "$third" ;;
    settles) settles "$first" "$second" "$third" ;;
    grows) grows "$first" "$second" "$third" "$fourth" ;;
    *) complain "$name: no such check: $check" ;;
    esac
done < <(grep . <<<"$table")

for file in "$top"/data/*.rle; do
    name=$(basename "$file" .rle)
    same "$name: the number of rows" "$(grep -c "^$name " <<<"$table")" 1
    same "$name: the number of #N lines" "$(grep -c '^#N .' "$file")" 1
    same "$name: the second line" "$(sed -n '2s/ .*//p' "$file")" '#C'
done
