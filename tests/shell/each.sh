#!/bin/bash
# Streams of patterns, and whole collections in one process.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

count=(life --each --stats=population)
{ cat glider.rle && echo 'And now a block!' && cat block.rle blinker.rle; } >three.rle
prints 'population\n5\n4\n3' "${count[@]}" three.rle
prints 'population\n1\n2\n5' "${count[@]}" -p 'o!2o!' glider.rle
prints "$(life -n 7 glider.rle block.rle blinker.rle)" life --each -n 7 <three.rle
for format in mc life106; do
    life --each three.rle -f "$format" | prints 'population\n5\n4\n3' "${count[@]}"
done
life --each three.rle -f png -z 1 | prints 'population\n5\n4\n3' "${count[@]}"

# No part of a bad pattern may pass for a pattern of its own.
for bad in 'x = 1, y = 1, rule = 345/2/999\n2o$\no!' '#r NoSuchRule\n#C Look!\nx = 1, y = 1\no!' \
    'x = 1, y = 1\no?o$\n2o!'; do
    { cat glider.rle && printf '%b\n' "$bad" && cat block.rle; } >mixed.rle
    says 1 'mixed.rle:' "${count[@]}" mixed.rle
    same "the patterns around $bad" "$output" $'population\n5\n4'
done
says 1 'larger than the grid' "${count[@]}" --torus 2x2 -p 'o!3o!2o!'
same 'the patterns around one that is too large' "$output" $'population\n1\n2'

# A pattern without its ! leaves the next one whole, with the lines above its header.
for gap in '\n' '\n\n' '\n\nthanks\n'; do
    printf '%b' "x = 2, y = 2\n2o\$2o$gap#CXRLE Gen=7\n#N b\nx = 3, y = 1\n3o!" >open.rle
    prints 'generation,population\n0,4\n7,3' life -q --each --stats=generation,population open.rle
done
for bad in 'x = 2, y = 2\n2o' 'x = 2, y = 2\no?o' 'x = 1, y = 1, rule = Nothing\no'; do
    printf '%b\n#CXRLE Gen=7\nx = 3, y = 1\n3o!' "$bad" >open.rle
    says 1 'open.rle:' life --each --stats=generation,population open.rle
    same "the pattern after $bad" "$output" $'generation,population\n7,3'
done
printf 'xs4_33\r\n\r\n# ships\r\nxq4_153\r\nxp2_7' >codes.txt
prints 'population\n4\n5\n3' "${count[@]}" codes.txt
says 0 'another pattern follows' life codes.txt
for bad in xs5_33 xs4_3? yl144_1_16_afb5f3db909e60548f086e22ee3353ac zz_LINEAR; do
    says 1 ':2:1: ' "${count[@]}" -p $'xs4_33\n'"$bad"$'\nxp2_7'
    same "the codes around $bad" "$output" $'population\n4\n3'
done
prints O life -f text -p $'xs4_33\nx = 1, y = 1\no!'
says 0 'makes no range' life -r B3/S1-5 glider.rle

life --each three.rle glider.rle -o 'whole/%n.rle'
holds whole 'glider.rle three.rle'
prints 'population\n5\n4\n3' "${count[@]}" whole/three.rle
life --each three.rle glider.rle -z 1 -o 'apart/%n-%d.png'
holds apart 'glider-0.png three-0.png three-1.png three-2.png'
prints 'population\n5\n4\n3' life --stats=population apart/three-*.png
refuses 2 "out-%04d.png" life --each three.rle -o out.png
refuses 2 "%g-%04d.rle" life --each three.rle -o %g.rle

# Whole patterns before a fault in gzip data are delivered.
gzip <three.rle >three.gz
head -c -4 three.gz >cut.gz
{ head -c -8 three.gz && printf 12345678; } >damaged.gz
cat three.gz block.rle >joined.gz
for file in cut.gz damaged.gz joined.gz; do
    says 1 'gzip data' "${count[@]}" $file
    same "the patterns of $file" "$output" $'population\n5\n4\n3'
done

# The answer must come while the input is still open.
mkfifo questions answers
for filter in cat gzip; do
    for source in - questions; do
        life --each -n 1 -f text $source <questions >answers &
        exec 3>questions 4<answers
        printf "2o\$2o!" | $filter >&3
        read -r -t 60 row <&4
        same "the first row of the answer to $filter as $source" "${row-}" OO
        exec 3>&-
        wait $! || complain 'the stream ended in a failure'
        exec 4<&-
    done
    # Without --each, the start of a second pattern is enough.
    exec 3<>questions
    printf 'o!\n#C a\n2o!' | $filter >&3
    prints O timeout 60 life -q -f text questions
    exec 3>&-
done

mkdir in
for number in {1..1000}; do
    printf '#N Number %d\n#O Nobody\n#C caf\xe9\nx = 0, y = 0\n%do!\n' "$number" "$number" >"in/$number.rle"
done
(ulimit -n 32 && prints '' life -o 'out/%n.cells' in/*.rle)
same 'the number of files' "$(find out -type f | wc -l)" 1000
same 'one of them' "$(<out/3.cells)" $'!Name: Number 3\n!Author: Nobody\n!caf\xe9\nOOO'
life out/3.cells | prints "$(<out/3.cells)" life -f cells

# A stream of plaintext is split at its comments, and a bad board does not stop it.
life @glider @lwss -o two.cells
prints "$(life @glider @lwss -f text)" life --each two.cells -f text
life two.cells 2>&1 >/dev/null | grep -q -e --each || complain 'two patterns are silently read as one'
prints $'OO\n\n!\nO' life -f cells --each -p $'OO\n!\nO'
says 1 '--live' life -f text --each -p $'OO\n!\nOX\nXO\n!\nO'
same 'the boards around a bad one' "$output" $'OO\n\nO'
prints $'O.\n.O' life -f text --live X -p $'XO\nOX'
prints $'O.\n.O' life -f text --live Yes -p $'Yes,No\nNo,Yes'

# In fields, --live names numbers and not their digits, however many different ones there are.
prints $'.O.\nO..\n..O' life -f text --live 10 -p $'0,10,1\n10,0,0\n1,0,10'
prints $'.O.\nO.O' life -f text --live 128,255 -p $'2 255 8\n128 5 255'
prints $'O.\n.O' life -f text --live=-1 -p '[[-1, 1], [1, -1]]'
prints $'O.\n.O' life -f text --live 1.0 -p $'1.0,0.0\n0.0,1.0'
prints $'.OO\nOO.' life -f text --live 12 -p $'012\n210'
prints $'O.........\n..........\n.........O' \
    life -f text --live 1,30 -p "$(seq 30 | xargs -n 10 | tr ' ' ,)"
prints $'.O.\nO.O' life -f text --live 1 -p $'0.5,1,0.25\n1,0.75,1'
refuses 1 "'.25' is neither" life --live 1 -p $'.5,1,.25\n1,0,0'
prints $'O..\n..O' life -f text --live 0.5 -p $'5.0e-01 1 0.25\n1 0 0.50'
says 0 'names none' life --live 12 -p $'0,1,2\n2,1,0'
refuses 1 "'nan' is neither" life -p $'NaN,1,0\n0,0,1\n1,1,1'
refuses 1 'two whole numbers' life -p $'x,y\nNaN,1\n2,1'
