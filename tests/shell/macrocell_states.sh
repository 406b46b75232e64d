#!/bin/bash
# Macrocell files under rules with states.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

body() {
    grep -v '^[#x]' | tr -d '\n'
}

printf '%s\n' '[M2]' '#R 345/2/4' '1 1 2 0 3' >small.mc
same "a root of level 1" "$(life small.mc | body)" 'AB$.C!'

printf '%s\n' '[M2]' '1 1 0 0 1' '#R 345/2/4' '1 3 0 0 0' '2 1 2 0 0' >late.mc
refuses 1 'must come before the nodes' life late.mc

echo 'x = 1, y = 1, rule = 345/2/4' >dying.rle
echo 'C!' >>dying.rle
printf '%s\n' '[M2]' '*$' >live.mc
same "a tree among blocks" "$(life dying.rle --place live.mc:2,0 -f mc | life | body)" 'C.A!'

# A square of side 2^40 with a block in every 4x4 cells, and a dying cell between them.
{
    printf '%s\n' '[M2]' '#R 23/3/4' '1 1 1 1 1' '1 2 0 0 0' '2 1 0 0 2'
    for ((level = 3; level <= 40; level++)); do
        echo $level $level $level $level $level
    done
} >huge.mc
population() {
    life "$@" --stats=population -f csv | tail -n 1 | sed 's/.*,//'
}
same "5 * 4^38 cells" "$(population huge.mc)" 377789318629571617095680
life huge.mc --move 3,5 --rotate 90 -n 1000 -o later.mc
same "4^39 cells" "$(population later.mc)" 302231454903657293676544
life huge.mc -o huge.png || complain "no picture"

command -v bgolly >/dev/null || exit 0
for case in Generations:345/2/4 Generations:23/3/2 Generations:23/34/200; do
    life --random 90x70 --seed 1 -r "${case#*:}" -n 30 -o ours.mc
    bgolly -q -q -a "${case%:*}" -m 50 -o golly.mc ours.mc >/dev/null 2>&1
    same "$case" "$(life golly.mc -f mc | grep -v '^#')" "$(life ours.mc -n 20 -f mc | grep -v '^#')"
done
