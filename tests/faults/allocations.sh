#!/bin/bash
# The allocations of a run fail in turn. The run must then say so and leave no file behind, or
# find another way to the same result.
LIFE=tests/faults/life
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/../shell/lib.sh"
shopt -s nullglob dotglob
mkdir out

# survives ARGUMENT...: a file that the run writes goes in out/.
survives() {
    local number status messages left
    life -q "$@" >expected || { complain "$* fails by itself" && return; }
    for left in out/*; do cat "$left" >>expected; rm "$left"; done
    for ((number = 1; ; number++)); do
        FAILING_ALLOCATION=$number life -q "$@" >output 2>messages && status=0 || status=$?
        left=(out/*)
        mapfile -t messages <messages
        case $status:${#messages[@]}:${#left[@]}:${messages[*]} in
        77:0:*) break ;;
        0:0:*) cat output "${left[@]}" | cmp -s - expected || complain "$*: $number changes the result" ;;
        3:1:0:'life: '*memory*) ;;
        *) complain "$*: allocation $number gives status $status" "${messages[@]}" "${left[@]}" && break ;;
        esac
        [ ${#left[@]} = 0 ] || rm "${left[@]}"
    done
    rm -f out/*
    echo "$((number - 1)) allocations: $*"
    [ "$number" -gt 1 ] || complain "$*: nothing was made to fail"
}

fixtures=$top/tests/fixtures
life glider.rle -z 1 -o glider.png
life glider.rle -o glider.rle.gz
life glider.rle -o glider.pbm

# Sources and pattern formats.
survives glider.rle.gz -o out/a.rle.gz
survives glider.png -f text
survives glider.pbm -n 2 -e 1 -o out/a.npy.gz
survives --each "$top/tests/fuzz/cases/npy/fortran-frames" -f pbm
survives "$top/tests/fuzz/cases/npy/floats" -f npy
survives --each "$top/tests/fuzz/cases/rle/states"
survives "$top/tests/fuzz/cases/mcell/generations" -f npy
survives --each -p $'# a\nxq4_153\nxs4_0cc\nx=1,y=1,r=B2/S\no\nx=1,y=1\no!'
survives --each -p $'!a\n2 2\n0,1\n1,1\n!\n[(5, 7), (600, 7)]\n!\n#P 1 1\n #\n##' -f cells
survives "$fixtures/good-dblife.txt" -f life106 --torus 9x9
survives "$fixtures/good-glider-105.lif" -f cells --rotate 90 --crop 0,0,2,2
survives "$fixtures/good-glider.mc" -f mc --flip x --move 3,3 --view 0,0,5,5
survives --each -p "x=0,y=0,rule=Life:P3000,9 4000o! 3o!" --view 0,0,5,5
survives @soup:1 --place @xq4_153:40,0:rot90:+1 --place "$fixtures/good-glider.mc:0,40"
survives "$top/tests/fuzz/cases/rle/embedded-rule.rle"
survives glider.rle -r tree --rule-path "$top/tests/fuzz/cases/rule_file"

# Engines.
for engine in auto tiles dense hash; do
    survives @r-pentomino -n 300 --engine $engine
done
survives @r-pentomino -n 1000 --engine stream
printf '%s\n' '[M2]' '#R 345/2/4' '1 1 1 2 3' >states.mc
survives states.mc --move 1,1 -n 9 --engine hash -f mc
survives @r-pentomino -n 1500 --engine tiles # long enough for gliders to be lifted out
survives --random 70x70 --seed 1 -r 'B3/S23:K70*,70' -n 9 --engine tiles
survives --random 70x70 --seed 1 -r /2/3 -n 70 --engine tiles
survives --random 9x9 --seed 1 -r 'B2/S3VSuper:K9*,9' -n 9 --engine tiles
survives --random 1500x1500 --seed 1 --torus 1500x1500 -n 64 -j 2 --stats
survives --random 70x70 --seed 1 -r 345/2/4 -n 40 --engine dense
survives -p 'x=5,y=1,rule=LifeHistory 3A.F!' --marks -n 2 --engine dense
survives -p 'x=3,y=1,rule=R2,C3,S2-4,B2,NL 3A!' -n 2

# Pictures.
survives glider.rle -z 2 -o out/a.png
survives glider.rle -n 2 -e 1 -z 2 -j 2 -f png --theme age
survives glider.rle -n 2 -z 2 -o out/a.gif --theme trail --view follow
survives glider.rle -n 2 --size 8x8 -o out/a.gif --view auto
survives glider.rle --key 0:0:fit --key 0.2:4:core --size 8x8 -o out/a.gif
survives glider.rle --loop -z 2 -o out/a.gif --theme change --torus 8x8
survives glider.rle -r /2/3 -n 2 -z 1/3 -o out/a.png
survives glider.rle -r /2/3 -n 2 -z 1/200 -o out/a.png
survives glider.rle -n 1 -z 1/2 -f y4m
survives glider.rle --key 0:0:0,0,2,2 --key 0.1:0:0,0,9999,9999 --size 8x8 --grid -o out/a.gif
survives glider.rle -r /2/3 -n 2 --engine hash --view -9999,0,20000,9 --size 8x8 -o out/a.png
survives glider.rle -n 1 -f svg --theme change
survives --text Hi -n 1 --size 80x40 --label %p -o out/a.gif
survives "$fixtures/good-glider.mc" -z 1/128 -f term

# Reports.
survives glider.rle -n 2 -e 1 --stats=births,deaths --json --with-source
survives -r /2/3 -p "BA\$BA!" --place "$fixtures/good-glider.mc:1,0" --stats=states,digest
survives -r /2/3 -p "BA\$BA!" --place "$fixtures/good-glider.mc:0,0:xor" --torus 9x9 --stats=live
survives -r /2/3 -p "BA\$BA8\$BA\$BA!" --torus 12x16 --identify
survives -r /2/3 -p "BA\$BA!" --torus 12x16 -s
survives glider.rle -n 2 -e 1 --stats -f svg
survives --random 4x4 --torus 4x4 --seeds 1..13 -n 400 --stats=fill -f svg
survives glider.rle -n 2 -e 1 --stats -f table
survives glider.rle -i
survives "$fixtures/good-torus.rle" -i
survives glider.rle -f apgcode
survives glider_gun.rle -i -n 400
survives glider_gun.rle --identify=emits -n 400
survives blinker.rle glider.rle --torus 5x6 --identify=all
survives @glider --torus 8x8 -n 20 -e 10 --find @glider
survives -p "4o9b2o\$13b2o!" -s
survives -p "4o9b2o\$13b2o!" --census -n 4 -e 4 -f svg
survives -p "4o9b2o\$13b2o!" --objects
survives --place @glider:0,0 --place @glider:8,0:flipx --rewind 100
survives --soups 2 --seed a -r B3/S2 -j 2
survives --soups 12 --seed k_test -j 1
survives --soups 1 --first 95146 --seed k_test -n 8000
survives --soups 2 --seed a -r B3/S2 -j 2 --symmetry C2_1 --stats=births --with seed
survives --merge "$top"/tests/fuzz/cases/merge/{csv,json}
survives --merge "$top"/tests/fuzz/cases/merge/labelled
printf '%s\n' B3/S23 R2,C2,S5-9,B7-8 >rules.txt
survives @glider --random 4x4 --rules rules.txt --density 0.1,0.2 --seeds 1..1 --stats --with rule,seed
