#!/bin/bash
# Files, standard input, gzip, soups, and several sources at once.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

glider='.O.\n..O\nOOO'
prints "$glider" life -f text <glider.rle
prints "$glider" life -f text - <glider.rle
prints "$glider" life -f text -p "bo\$2bo\$3o!"
prints "$glider" life -f text <(cat glider.rle)

gzip <glider.rle >packed.rle
cp glider.rle plain.gz
prints "$glider" life -f text packed.rle
prints "$glider" life -f text plain.gz
prints "$glider" life -f text <packed.rle
head -c 40 packed.rle >cut.gz
refuses 1 'cut.gz: the gzip data ends early' life cut.gz
{ head -c -8 packed.rle && printf 12345678; } >damaged.gz
refuses 1 'damaged.gz: the gzip data is damaged' life damaged.gz
{ echo 'o?o!' | gzip | head -c -8 && printf 12345678; } >garbled.gz
refuses 1 'the gzip data is damaged' life garbled.gz
{ head -c -4 glider.rle | gzip && gzip </dev/null && tail -c 4 glider.rle | gzip; } >members.gz
prints "$glider" life -f text members.gz
head -c 100000 /dev/zero | cat packed.rle - >padded.gz
prints "$glider" life -f text padded.gz
refuses 3 'unpacks to nothing' life <(exec cat packed.rle /dev/zero)
for parts in 'packed.rle block.rle' 'packed.rle packed.rle block.rle' 'padded.gz packed.rle'; do
    xargs cat <<<"$parts" >joined.gz
    refuses 1 'other bytes follow the end of the gzip data' life joined.gz
done
# Many buffers of packed and of unpacked bytes.
life --random 1500x1500 --seed 1 -o large.rle
gzip <large.rle | life -o again.rle || complain 'large.rle does not load gzipped'
prints '' cmp large.rle again.rle

# On a pipe that another program made non-blocking. The pause lets life find it empty.
{ sleep 0.2 && cat glider.rle; } | {
    dd iflag=nonblock count=0 status=none
    prints "$glider" life -f text
}

{ cat glider.rle && echo '#C An afterthought'; } >noted.rle
prints '' life noted.rle -o noted.rle
prints 1 grep -c '^#C An afterthought$' noted.rle

for format in cells life106; do
    life glider.rle -r B017/S1 -n 1 -f $format |
        prints "$(life glider.rle -r B017/S1 -n 2 -f text)" life -n 1 -f text
done

printf 'x = 3, y = 1\no?o!\n' >bad.rle
refuses 1 'life: bad.rle:2:2: ' life bad.rle
refuses 1 'life: stdin:2:2: ' life <bad.rle
refuses 1 'life: missing.rle: No such file' life missing.rle
refuses 1 'the built-in pattern is @acorn' life acorn
says 1 'given as --stats=x,y' life --stats x,y glider.rle
says 1 'given as --identify=all' life -i all glider.rle
says 1 'given as --identify=heat,mod' life --identify heat,mod glider.rle
refuses 1 'Is a directory' life .
refuses 1 'life: stdin' life
refuses 1 'life: \x1b[2J\x0a\xc2\x9b\xff é: No such' life $'\e[2J\n\xc2\x9b\xff é'

cat glider.rle block.rle >two.rle
says 0 'two.rle: warning: another pattern' life two.rle
prints "$glider" life -q -f text two.rle

says 1 bad.rle life --stats=population glider.rle bad.rle block.rle
same 'the jobs around a bad one' "$output" $'population\n5\n4'
too_large=(--random 20000x20000 --seed 1 --max-memory 16M)
says 3 --max-memory life "${too_large[@]}" glider.rle
says 1 --max-memory life "${too_large[@]}" bad.rle
says 1 --max-memory life bad.rle "${too_large[@]}"

prints 'population,x,y\n15,-2,-1' life --random 5x3 --density 1 --seed a --stats=population,x,y
prints 'population\n0' life --random 5x3 --density 0 --seed a --stats=population
# These cells may never change: scripts rely on their seeds.
prints 'OO.OO.OOO..O\n.....OO.O.O.\nO.OO.O.OO.O.' life --random 12x3 --seed a --torus 12x3 -f text
prints 'OOO..O...\nOOOOOO.OO\n....O..OO\nOOOO....O' \
    life --random 9x4 --seed 1 --density 0.3 --torus 9x4 -f text
says 0 'life: seed ' life --random 40x40 -o fresh.rle
seed=${messages##* }
same 'comments with the seed' "$(grep -c "^#C.*--seed $seed" fresh.rle)" 1
prints "$(life fresh.rle -f text)" life --random 40x40 --seed "$seed" -f text
says 0 'life: seed ' life --random 40x40
[ "${messages##* }" != "$seed" ] || complain 'a seed was drawn twice'

prints '.....\n..O..\n...O.\n.OOO.\n.....' life glider.rle --bounded 5x5 -f text
refuses 1 'larger than the grid' life glider_gun.rle --torus 8x8
life glider.rle --torus 8x8 -o torus.rle
same 'a rule without a suffix' "$(life torus.rle -r B36/S23 | grep -o 'rule.*')" 'rule = B36/S23:T8,8'
same 'a rule with one' "$(life torus.rle -r 23/3:P9,9 | grep -o 'rule.*')" 'rule = B3/S23:P9,9'
prints 'population\n1' life -p $'x = 1, y = 1, rule = Mystery\no!' -r B3/S23 --stats=population
