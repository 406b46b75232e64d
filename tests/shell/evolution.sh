#!/bin/bash
# Known results, and that two runs joined by a pipe equal one run of their total length.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

engines=(auto tiles hash)

# Populations as Golly has them.
while read -r pattern generations population; do
    for engine in "${engines[@]}"; do
        prints "population\n$population" \
            life -p "$pattern" -n "$generations" --engine "$engine" --stats=population
    done
done <<'END'
b2o$2o$bo! 1103 116
bo$3bo$2o2b3o! 5206 633
6bo$2o$bo3b3o! 130 0
3o2$bo$bo$bo! 243 46
bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o! 29055 1625
END
prints 'population\n213' life glider_gun.rle -n 1000 --stats=population
prints 'population\n1713' life glider_gun.rle -n 10000 --stats=population
# Five more cells for each further 30 generations.
prints "population\n$((1713 + (10 ** 12 - 10000) * 5 / 30))" life glider_gun.rle -n 1e12 --stats=population

while IFS='|' read -r input generations result; do
    same "$input after $generations" "$(printf %b "$input" | life -n "$generations" | placed_body)" "$result"
done <<'END'
3o!|1|1,-1 o$o$o!
x = 2, y = 1, rule = B2/S\n2o!|1|0,-1 2o2$2o!
x = 3, y = 3\nbo$2bo$3o!|2000|500,500 bo$2bo$3o!
#CXRLE Pos=-2,-2\nx = 2, y = 2, rule = B3/S23:P4,4\nbo$2o!|1|-2,-2 2o$2o!
x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!|32|-1,-1 bo$2bo$3o!
END

for setting in B3/S23 B36/S23 B3678/S34678 B3/S23:T65,63 B3/S23:P70,50 B2/S:T50,50; do
    life --random 48x48 --seed "$setting" -r "$setting" -o soup.rle
    whole=$(life -n 137 soup.rle)
    for first in 0 1 64 137; do
        life -n "$first" soup.rle | prints "$whole" life -n $((137 - first))
    done
    for kernel in $(life --version | sed -n 's/^kernels://p' | grep .); do
        prints "$whole" life -n 137 soup.rle --kernel "$kernel" -j 3
    done
done

on_torus=(--torus 21x20 -f text)
life --random 6x6 --seed 1 -n 5 "${on_torus[@]}" |
    prints "$(life --random 6x6 --seed 1 -n 12 "${on_torus[@]}")" life -n 7 "${on_torus[@]}"
