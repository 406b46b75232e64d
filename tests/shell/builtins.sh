#!/bin/bash
# Built-in patterns and the other sources that begin with @, and --list.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

life --list >list
files=("$top"/data/*.rle)
head -n ${#files[@]} list >list-of-files
same 'the first names in --list' "$(cut -d ' ' -f 1 list-of-files | sort)" \
    "$(basename -s .rle "${files[@]}" | sort)"
while read -r name title; do
    same "@$name and @$title" "$(life "@$name" "@$title")" "$(life "$top/data/$name.rle"{,})"
done <list-of-files
mapfile -t names < <(cut -d ' ' -f 1 list)
same 'the titles in --list' "$(life "${names[@]/#/@}" --with name --stats=x --no-header | cut -d , -f 1)" \
    "$(sed 's/^[^ ]* *//' list)"
same 'named objects in --list' "$(grep -c -e '^fumarole  *fumarole$' -e ' eater 1$' list)" 1

for name in R_Pentomino rpentomino; do
    prints '.OO\nOO.\n.O.' life "@$name" -f text
done
for guess in glidr=glider gun=glider_gun gosper=glider_gun pulsar.rle=pulsar acron=acorn; do
    refuses 1 "the nearest is @${guess#*=}," life "@${guess%=*}"
done
refuses 1 'no such built-in' life "@$(printf 'glider%.0s' {1..100})"
cp block.rle @glider
prints 'OO\nOO' life ./@glider -f text

prints 'population,x,y\n4,0,0' life @xs4_33 --stats=population,x,y
prints 'OOO\n..O\n.O.' life @xq4_153 -f text
same 'the rule of an apgcode' "$(life @xs4_33 -r B36/S23 | grep -o 'rule.*')" 'rule = B36/S23'
refuses 1 'life: xs4_3?: ' life '@xs4_3?'
prints 'population,x,y\n138,-8,-8' life @soup:k_test1 --stats=population,x,y

prints 'source,population\nglider,5' life @glider --with-source --stats=population
life @glider @xs4_33 @soup:a -o 'out/%n.rle'
holds out 'glider.rle soup:a.rle xs4_33.rle'
