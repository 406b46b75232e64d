#!/bin/bash
# Larger than Life through the program: files, grids, distant objects, and Golly's cells.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

body() {
    sed '/^[#x]/d' | tr -d '\n'
}

life --random 30x30 --seed 1 -o soup.rle
same 'Life in HROT' "$(life soup.rle -r R1,C2,S2-3,B3 -n 50 | body)" "$(life soup.rle -n 50 | body)"
same 'B0 in HROT' "$(life soup.rle -r R1,C2,S2-3,B0,3 -n 9 | body)" \
    "$(life soup.rle -r B03/S23 -n 9 | body)"

# A rule of any length goes through a pipe.
long=R130,C3,S9-300,B200-300,NW$(printf '1%.0s' {1..68121})
same 'a long rule' "$(life soup.rle -r "$long" -n 1 | life - -n 2)" "$(life soup.rle -r "$long" -n 3)"
[[ $(life soup.rle -r "$long") == *"rule = $long"$'\n'* ]] || complain 'the long rule is not written'

# Memory follows the live cells, not their bounding box.
prints 'population\n6' life -p "3o1000000000\$1000000000b3o!" -r R1,C2,S2-3,B3 \
    -n 100 --max-memory 64M --stats=population

refuses 1 'from 1 to 500' life -p 'x=1,y=1,rule=R501,C2,S1,B1 o!'
refuses 1 'at least 10 cells' life glider.rle -r Bosco --torus 9x20
refuses 1 'torus without a shift' life -p 'x=1,y=1,rule=B3/S23:K20*,20 o!' -r Bosco

command -v bgolly >/dev/null || exit 0
for rule in R5,C0,M1,S34..58,B34..45,NM R3,C5,M0,S6..14,B7..9,NN R4,C3,M1,S20..40,B18..30,NC; do
    for grid in '' :T40,33 :P35,48; do
        life soup.rle -r $rule$grid -o start.rle
        bgolly -q -q -a 'Larger than Life' -m 25 -o golly.rle start.rle >/dev/null 2>&1
        same "$rule$grid" "$(life start.rle -n 25 | body)" "$(body <golly.rle)"
    done
done
