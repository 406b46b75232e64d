#!/bin/bash
# --rotate, --flip, --move, --center and --crop.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# OOO
# O..  with its corner at 10,20
printf '#CXRLE Pos=10,20\nx = 3, y = 2\n3o\x24o!\n' >hook.rle
life hook.rle -o hook.mc
while IFS='|' read -r arguments expected; do
    read -r -a words <<<"$arguments"
    for file in hook.rle hook.mc; do
        same "$file $arguments" "$(life "$file" "${words[@]}" | placed_body)" "$expected"
    done
done <<'END'
--rotate 90|10,20 2o$bo$bo!
--rotate 180|10,20 2bo$3o!
--rotate 270|10,20 o$o$2o!
--rotate -90|10,20 o$o$2o!
--rotate -180|10,20 2bo$3o!
--rotate -270|10,20 2o$bo$bo!
--flip x|10,20 3o$2bo!
--flip y|10,20 o$3o!
--rotate 90 --flip x|10,20 2o$o$o!
--flip x --rotate 90|10,20 bo$bo$2o!
--move -15,1e3|-5,1020 3o$o!
--center|-1,-1 3o$o!
--center --move 1,1 --crop 1,0,5,5|1,0 2o!
--crop 11,20,5,5 --center|-1,0 2o!
--crop 0,0,5,5 --rotate 90 --center --move 3,3|0,0 !
END

while IFS='|' read -r text arguments; do
    read -r -a words <<<"$arguments"
    refuses 2 "$text" life hook.rle "${words[@]}"
done <<'END'
one of 90, 180, 270|--rotate 45
one of x, y|--flip z
two whole numbers|--move 3
two whole numbers|--move 1,2,3
from -2^62 to 2^62|--move 0,-2^63
expected X,Y,W,H|--crop 1,2
END
refuses 3 'passes coordinate' life hook.rle --move 2^62,0

# Edits come before the run.
prints 'x,y\n-1,1' life @glider -n 4 --flip x --stats=x,y

# On the file's grid, no cell is lost.
life @blinker --torus 5x1 -o row.rle
prints '..OOO' life row.rle --move 1,0 -f text
refuses 1 'outside the 5x1 grid' life row.rle --move 2,0
refuses 1 'outside the 5x1 grid' life row.rle --rotate 90
prints 'OOO..' life row.rle --move 100,0 --move -101,0 -f text
prints '.O.\n.O.\n.O.' life row.rle --rotate 90 --torus 3x3 -f text

# On a grid from the command line, a position counts if it can, and a picture turns as a whole.
prints 'OOO....' life @blinker --move -3,0 --torus 7x1 -f text
says 0 'centred instead' life @blinker --move 50,0 --torus 7x1 -f text
same 'the centred blinker' "$output" '..OOO..'
printf 'OO...\n.....\n' >picture.txt
prints '...OO\n.....' life picture.txt --flip x --torus 5x2 -f text
prints '.O\n.O\n..\n..\n..' life picture.txt --rotate 90 --torus 2x5 -f text
prints 'O..' life picture.txt --crop 1,0,3,1 --torus 3x1 -f text

# A quadtree of 10^12 cells is never expanded.
life @glider_gun -n 6e12 -o huge.mc
small=(--max-memory 32M)
life huge.mc "${small[@]}" --rotate 90 --flip x --flip y --rotate 90 -o back.mc
cmp -s back.mc huge.mc || complain 'two turns and two flips changed a huge pattern'
prints "population\n$((2 * $(life huge.mc --stats=population | tail -n 1) + 4))" \
    life "${small[@]}" --place @block:-9,-9 --place huge.mc:0,0 --place huge.mc:1001,3 \
    --stats=population
