#!/bin/bash
# Every family of rules on every grid: known results, and that two runs joined by a pipe equal one.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

while IFS='|' read -r input generations result; do
    same "$input after $generations" "$(printf %b "$input" | life -n "$generations" | placed_body)" "$result"
done <<'END'
#Life 1.06\n10 20\n11 20\n12 20|1|11,19 o$o$o!
x = 1, y = 1, rule = /0\no!|1|-1,-1 3o$3o$3o!
x = 1, y = 1, rule = /0\no!|2|0,0 o!
x = 1, y = 1, rule = B1/SV\no!|1|-1,-1 bo$obo$bo!
x = 1, y = 1, rule = B1/SH\no!|1|-1,-1 2o$obo$b2o!
x = 1, y = 1, rule = B1c/S\no!|1|-1,-1 obo2$obo!
END

rules=(B36/S23 B13/S012V B2/S34H B2-a/S12 B017/S1 B0123478/S34678 B02/S2H B01/S4V B02ak/S3-i MAPlmY8Wg
    MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAgA)
grids=('' ':P21,18' ':P0,18' ':T21,18' ':T21,0' ':T21-4,18' ':T21,18+5' ':K20*+1,18' ':K21,18*' ':C21,18' :S19)
for rule in "${rules[@]}"; do
    for grid in "${grids[@]}"; do
        life --random 16x16 --seed "$rule" -r "$rule$grid" -o soup.rle
        whole=$(life -n 30 soup.rle)
        [[ $whole == *"rule = $rule$grid"$'\n'* ]] || complain "$rule$grid is spelled otherwise"
        same "$rule$grid through RLE" "$(life -n 7 soup.rle | life -n 12 | life -n 11)" "$whole"
        same "$rule$grid through macrocell" "$(life -n 7 soup.rle -f mc | life -n 23)" "$whole"
    done
done

for format in png life106; do
    life glider_gun.rle -n 100 -z 1 -f "$format" | prints "$(life glider_gun.rle -n 100 -f text)" life -f text
done
