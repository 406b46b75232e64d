#!/bin/bash
# --until-stable and --census. Lifespans are the Life Lexicon's.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

ending() {
    life "$@" -s --stats=generation,population | tail -n 1
}

# "COUNT NAME,..." for the last frame, with the apgcode where there is no name.
objects() {
    life "$@" --census | awk -F, 'NR > 1 { print $4, ($3 == "" ? $2 : $3) }' | paste -s -d ,
}

while IFS='|' read -r name rle end census; do
    same "the end of $name" "$(ending -p "$rle")" "$end"
    same "the census of $name" "$(objects -p "$rle" -s)" "$census"
done <<'END'
R-pentomino|b2o$2o$bo!|1103,116|8 block,6 glider,4 blinker,4 beehive,1 boat,1 ship,1 loaf
acorn|bo$3bo$2o2b3o!|5206,633|41 blinker,34 block,30 beehive,13 glider,8 boat,5 loaf,3 ship,2 barge,2 pond,1 mango
diehard|6bo$2o$bo3b3o!|130,0|
thunderbird|3o2$bo$bo$bo!|243,46|4 blinker,4 beehive,2 boat
Lidka|bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!|29055,1625|135 blinker,102 block,57 beehive,28 glider,18 loaf,15 boat,6 ship,5 pond,2 ship-tie,2 tub,1 beacon,1 toad,1 long boat
bi-block|2ob2o$2ob2o!|0,8|2 block
traffic light|2b3o2$o5bo$o5bo$o5bo2$2b3o!|0,12|4 blinker
gliders in file|bo$2bo$3o2$5bo$6bo$4b3o!|0,10|2 glider
END

for engine in tiles dense hash; do
    same "settling with $engine" "$(ending @r-pentomino --engine "$engine")" 1103,116
done
same 'the soup abc' "$(objects @soup:abc -s)" '3 block,1 glider,1 boat,1 ship'
same 'the soup k_test1' "$(ending @soup:k_test1 | cut -d , -f 2)" 318
for count in 1000,213 10000,1713; do
    says 3 'not seen to settle' life @glider_gun -s -n "${count%,*}" --stats=generation,population
    same 'the gun at the limit' "${output##*$'\n'}" "$count"
done
says 3 'by generation 1102' life @r-pentomino -s -n 1102
same 'a limit that just suffices' "$(ending @r-pentomino -n 1103)" 1103,116

# A ship that will hit something has not escaped, however far away that is.
for target in @block:5003,5003 @glider:5000,0:flipx; do
    places=(--place '@glider:0,0' --place "$target")
    says 3 'not seen to settle' life "${places[@]}" -s -n 5000
    lifespan=$(ending "${places[@]}" | cut -d , -f 1)
    ((lifespan > 9900)) || complain "a glider and $target settle at $lifespan"
done
same 'a glider that misses' "$(ending --place @glider:0,0 --place @block:1000000020,1000000000)" 0,9

for phase in $(seq 0 29); do
    life @queen_bee_shuttle -n "$phase" -o shuttle.rle
    same "the shuttle in phase $phase" "$(objects shuttle.rle)" '1 queen bee shuttle'
done
same 'a large oscillator and a ship' \
    "$(ending --place @twin_bees_shuttle:0,0 --place @glider:10,40 | cut -d , -f 1)" 0

for grid in T16,16 T16+3,16 T16,16+3 'K16*,16' 'K16,16*' 'K16*+1,16' C16,16 S16 T0,16; do
    for start in -4,4 4,-4; do
        same "a glider across the seams of $grid from $start" \
            "$(life --place "@glider:$start" -r "B3/S23:$grid" -n 24 -e 1 --census |
                cut -d , -f 2- | uniq | tail -n +2)" xq4_153,glider,1
    done
done
same 'a glider on a torus' "$(ending @glider --torus 1000x999)" 0,5
same 'a ring' "$(objects -p '8o!' -r B/S2:T8,8)" '1 periodic'
same 'a ring whose parts would be still lifes' "$(objects -p '8o!' -r B/S12:T8,8)" '1 periodic'
same 'no names outside Life' "$(objects @block -r B36/S23)" '1 xs4_33'
prints 'generation,apgcode,name,count\n0,active,,1\n10,active,,1' life @r-pentomino -n 10 -e 10 --census
life @r-pentomino -n 1200 -e 100 --census -o objects.svg
grep -q '>blinker<' objects.svg || complain 'the chart does not name the blinker'

# Objects are counted even if they are about to be hit.
# shellcheck disable=SC2016
same 'gliders about to touch' "$(objects -p 'obo$b2o$bo6bo$7bo$7b3o$11b2o$11bobo$11bo!')" '3 glider'
# shellcheck disable=SC2016
same 'an object beside an active one' "$(objects -p 'b2ob2o$2o2b2o$bo!')" '1 active,1 block'
for target in pulsar pentadecathlon queen_bee_shuttle lwss hwss; do
    code=$(life "@$target" -f apgcode)
    for phase in 0 1 2 3 7; do
        life "@$target" -n "$phase" -f life106 | grep -v '^#' | sort -n >target.txt
        read -r x y <target.txt
        # One dead column lies between a glider and the leftmost cell.
        { echo '#Life 1.06' && cat target.txt && printf '%d %d\n' $((x - 3)) $((y - 2)) \
            $((x - 2)) $((y - 1)) $((x - 4)) "$y" $((x - 3)) "$y" $((x - 2)) "$y"; } >hit.lif
        same "a glider at $target in phase $phase" \
            "$(life hit.lif --census | tail -n +2 | cut -d , -f 2,4 | sort)" \
            "$(printf '%s,1\n' "$code" xq4_153 | sort)"
    done
done

# Half a pulsar survives against the grid's edge. In one phase it is near the beehive; in another
# its rows of three look like blinkers.
for phase in 102 103 104; do
    same "a soup at an edge in generation $phase" \
        "$(objects @soup:q175 -r B3/S23:P32,32 -n $phase)" '3 block,3 boat,1 periodic,1 beehive'
done
for rule in B3/S23:P32,32 B3/S23:T24,20 B3/S23:T20+3,20 'B3/S23:K20*,20' B3/S23:C20,20 B3/S23:S20 \
    B36/S125:P18,18 B01234567/S4678:P16,16; do
    counted=0
    for soup in $(seq 170 177); do
        report=$(life --soups 1 --first "$soup" --seed q -r "$rule" | tail -n +2 | cut -d , -f 1,3)
        [ -z "$report" ] || counted=$((counted + 1))
        life "@soup:q$soup" -r "$rule" -s -o settled.rle || complain "q$soup in $rule"
        for phase in 0 1 5; do
            same "q$soup in $rule, $phase after settling" \
                "$(life settled.rle -n $phase --census | tail -n +2 | cut -d , -f 2,4)" "$report"
        done
    done
    ((counted > 0)) || complain "no soup leaves anything in $rule"
done
