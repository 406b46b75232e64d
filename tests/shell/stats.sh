#!/bin/bash
# The --stats report, and which generations are written.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

prints 'generation,population,x,y,width,height\n1,3,1,-1,1,3' life -p 3o! -n 1 --stats
prints 'generation,population,x,y,width,height\n1,0,0,0,0,0' life -p o! -n 1 --stats
prints 'height,generation\n1,0' life -p 3o! --stats=height,generation

for row in '10 4 0,4,8,10' '8 4 0,4,8' '3 2^62 0,3' '0 5 0'; do
    read -r generations every written <<<"$row"
    prints "generation\n${written//,/\\n}" life block.rle -n "$generations" -e "$every" --stats=generation
done
life block.rle -n 5 | prints 'generation\n5\n9\n10' life --to 10 -e 4 --stats=generation

prints 'births,deaths\n0,0\n2,2\n2,2' life -p 3o! -n 2 -e 1 --stats=births,deaths
prints 'births,deaths\n0,0\n4,4\n2,2' life -p 3o! -n 3 -e 2 --stats=births,deaths
prints 'births,deaths\n0,2\n6,6' life -p 2o! -p 3o! -n 3 --stats=births,deaths

# Against a cell-by-cell comparison of the frames, across the edges of several blocks.
soup=(--random 150x140 --seed 1 --torus 200x200 -n 3 -e 1)
expected=$(life "${soup[@]}" -f text | awk '
    function report() { print births + 0 "," deaths + 0; births = deaths = y = 0; frame++ }
    NF == 0 { report(); next }
    {
        for (x = 1; frame > 0 && x <= length; x++) {
            change = substr(before[y + 0], x, 1) substr($0, x, 1)
            births += change == ".O"
            deaths += change == "O."
        }
        before[y++] = $0
    }
    END { report() }')
prints "births,deaths\n$expected" life "${soup[@]}" --stats=births,deaths

names=('a,b' 'say "x"' '=1+1' '+a' '-a' '@a')
for name in "${names[@]}"; do
    cp block.rle "./$name"
done
prints 'source,population\n"a,b",4\n"say ""x""",4\n./=1+1,4\n./+a,4\n./-a,4\n./@a,4' \
    life --stats=population --with-source -- "${names[@]:0:5}" ./@a

prints '' life --stats=population glider.rle block.rle -o 'out/%n.csv'
prints 'population\n5\npopulation\n4' cat out/glider.csv out/block.csv

# live and fill, on every kind of finite grid.
for grid in P10,10 T10,10 T10+1,10 'K10*,10' C10,10 S10; do
    prints 'live,fill\n3,0.0300000' life -p 3o! -r "B3/S23:$grid" --stats=live,fill
done
prints '{"fill":1.000000}' life -p "2o\$2o!" --torus 2x2 --stats=fill --json
prints 'fill\n0.000000' life -p o! --torus 9x9 -n 1 --stats=fill
prints 'fill\n0.000000000000000000750000' life -p 3o! -r B3/S23:T2000000000,2000000000 --stats=fill
refuses 2 'finite grid' life -p 3o! --stats=live
refuses 2 'finite grid' life -p 3o! -r B3/S23:T10,0 --stats=fill
# Under B0/S, the cells that are not in or beside a live cell are born, and all others die.
prints 'population,live\n1,1\n9,91\n1,1' life -p o! -r B0/S:T10,10 -n 2 -e 1 --stats=population,live
prints 'population,live\n1,99' life -p o! -r B0/S8:T10,10 --stats=population,live
prints 'population,live\n3,1' life -p ABC! -r /2/4:T10,10 --stats=population,live
prints 'population,live\n6,3' life -p $'x = 6, y = 1, rule = LifeHistory:T10,10\nABCDEF!' \
    --stats=population,live
