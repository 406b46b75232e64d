#!/bin/bash
# --place: its syntax, its steps, and whose rule counts.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

rule_of() { life "$@" | sed -n 's/.*rule = //p'; }

prints 'OO....\nOO.OOO' life --place @block:-7,-3 --place blinker.rle:-4,-2 -f text
prints 'x,y\n-7,-3' life --place @block:-7,-3 --stats=x,y
prints 'OOO\nOO.' life @block --place @blinker:0,0 -f text
prints 'OO\nOO\n.O' life --rotate 90 @block --place @blinker:0,0 -f text
prints 'population\n138' life --place @soup:k_test1:0,0 --stats=population
cp block.rle 'a:1,2:flipx'
prints 'x,y\n3,4' life --place a:1,2:flipx:3,4:rot90 --stats=x,y

while IFS='|' read -r steps arguments; do
    read -r -a words <<<"$arguments"
    expected=$(life @r-pentomino "${words[@]}" | placed_body)
    same "the steps $steps" "$(life --place "@r-pentomino:5,-6:$steps" | placed_body)" \
        "5,-6 ${expected#* }"
done <<'END'
rot90|--rotate 90
rot180|--rotate 180
rot270|--rotate 270
flipx|--flip x
flipy|--flip y
flipx:rot90:+0|--flip x --rotate 90
+60:rot90:+4e1|--rotate 90 -n 100
END
for engine in tiles dense hash; do
    prints 'generation,population\n0,116' \
        life --place @r-pentomino:0,0:+1103:flipx --engine "$engine" --stats=generation,population
done
# A hexagonal rule is not its own mirror image, so the order of the steps shows.
hexagonal=(-r B2/S34H -f text)
prints "$(life @acorn -n 3 -r B2/S34H | life --flip x -f text)" \
    life --place @acorn:0,0:+3:flipx "${hexagonal[@]}"
prints "$(life @acorn --flip x -n 3 "${hexagonal[@]}")" \
    life --place @acorn:0,0:flipx:+3 "${hexagonal[@]}"

# A pipe is read once, for all its places and all jobs.
prints 'OO.OO\nOO.OO' life --place -:0,0 --place -:3,0 -f text <block.rle
prints 'population\n9\n7' life @glider @blinker --place -:9,9 --stats=population <block.rle
prints 'population\n9' life - --place @block:9,9 --stats=population <glider.rle
refuses 2 'standard input cannot be both' life - --place -:0,0

life @block -r B2/S -o seeds.rle
same 'the rule of the first file' "$(rule_of --place @xs4_33:0,0 --place seeds.rle:9,9)" B2/S
same 'the rule of the source' "$(rule_of -q @block --place seeds.rle:9,9)" B3/S23
says 0 'seeds.rle: warning: its rule is B2/S' life @block --place seeds.rle:9,9
prints 'population\n12' life seeds.rle --place @xs4_33:9,9:+1 --stats=population
prints 'population\n4' life --place seeds.rle:0,0:+1 -r B3/S23 --stats=population
refuses 1 'background blinks' life --place @block:0,0:+1 -r B03/S23
prints "$(life @glider -n 2 -r B03/S23 -f text)" life --place @glider:0,0:+2 -r B03/S23 -f text

life @block --torus 8x8 -o torus.rle
same 'the grid of the source' "$(rule_of torus.rle --place @block:2,2)" B3/S23:T8,8
refuses 1 'outside the 8x8 grid' life torus.rle --place @block:3,3
prints 'OOO....' life --place @blinker:-3,0 --bounded 7x1 -f text

refuses 1 'life: missing.rle: No such file' life --place missing.rle:0,0
refuses 1 'the nearest is @glider,' life --place @glidr:0,0
refuses 3 'passes coordinate' life --place @block:2^62,0
while IFS='|' read -r text value; do
    refuses 2 "$text" life --place "$value"
done <<'END'
expected SOURCE:X,Y|@glider
expected SOURCE:X,Y|1,2
expected SOURCE:X,Y|:1,2
two whole numbers|@glider:1,b
'rot45' is no step|@glider:0,0:rot45
'' is no step|@glider:0,0:
whole number|@glider:0,0:+
END

# xor and erase, which may stand anywhere among the steps.
placed_on() {
    life -p "$1" --place "${@:2}" | placed_body
}
printf '%s\n' 'x = 3, y = 1' '3o!' >row.rle
prints '0,0 o2bo!' placed_on $'#CXRLE Pos=0,0\n3o!' row.rle:1,0:xor
prints '0,0 o!' placed_on $'#CXRLE Pos=0,0\n3o!' row.rle:1,0:erase
prints '0,0 obo!' placed_on $'#CXRLE Pos=0,0\n3o!' row.rle:1,0:erase:rot90
printf '%s\n' 'x = 4, y = 1, rule = /2/3' 'ABAB!' >aged.rle
prints '1,0 BA!' placed_on $'#CXRLE Pos=0,0\nx = 4, y = 1, rule = /2/3\nAABB!' aged.rle:0,0:xor
refuses 2 'only one of xor and erase' life --place row.rle:0,0:xor:erase

# Two runs of a gun, 300 generations apart, differ by ten gliders of far too many to visit.
life @glider_gun -n 3000000000000 -o early.mc
life early.mc -n 300 -o late.mc
corner=$(life late.mc --stats=x,y | tail -n 1)
prints 'population\n50' life early.mc --place "late.mc:$corner:xor" --stats=population
prints 'population,width\n0,0' life early.mc --place "late.mc:$corner:erase" --stats=population,width
