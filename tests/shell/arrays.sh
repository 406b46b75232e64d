#!/bin/bash
# PBM and NPY, as far as they can be checked without NumPy, and --live for pictures.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

glider='.O.\n..O\nOOO'
for text in 'P1\n3 3\n0 1 0\n0 0 1\n1 1 1\n' 'P1 3 3 010001111' 'P4\n3 3\n\100\040\340' \
    '\357\273\277P1\r\n# a\r\n3 # b\r\n3\r\n010\r\n001 # c\r\n111\r\n' 'P4 3 3 _?\377' \
    'P4\r\n3 3\r\n\100\040\340' "P4\nx = 3, y = 3\nbo\$2bo\$3o!"; do
    printf %b "$text" >board
    prints "$glider" life board -f text
done
prints 'O...O.O\nO......' life -f text <(printf 'P4\n7 2\n\212\200')
prints 'O.O\n...\n..O' life -f text <(printf 'P4\n8 3\n\n\0\2') # the first byte is a line feed
refuses 1 'ends before' life -p 'P1 30000 30000 1'
refuses 1 'more pixels' life -p 'P1 2 2 010 001'
refuses 1 '0 or 1' life -p 'P1 2 2 0 1 2 1'
refuses 3 'header claims' life -p 'P4 99999999999999999999999 1 '

life glider.rle -o glider.pbm
cmp glider.pbm <(printf 'P4\n3 3\n\100\040\340')
life glider.rle -z 1 --view 0,0,3,3 --size 3x3 -o glider.png
for picture in glider.pbm glider.png; do
    prints "$glider" life $picture --live dark -f text
    prints 'O.O\nOO.' life $picture --live light -f text
    refuses 2 'dark or light' life $picture --live O
done

# Both hold the rectangle that text does.
for format in pbm npy; do
    for area in --torus=70x5 --view=-1,1,9,4; do
        life glider.rle $area -n 4 -e 1 -o run.$format.gz
        size=${area#*=}
        [[ $size == *x* ]] || size=9x4
        same "$format with $area" "$(life --each run.$format.gz --view "0,0,${size/x/,}" -f text)" \
            "$(life glider.rle $area -n 4 -e 1 -f text)"
    done
    refuses 3 'too many' life glider.rle --torus 40000x40000 -f $format
done
refuses 1 --each life run.npy.gz
refuses 2 'several sources' life glider.rle block.rle -o two.npy

# The frames are not kept: these come to 33 MB.
prints $((128 + 501 * 256 * 256)) wc -c \
    < <(life --random 256x256 --seed 1 --torus 256x256 -n 500 -e 1 -j 1 --max-memory 4M -f npy)

# A run that ends early has as many frames as its header says, unless that went down a pipe.
endless=(life blinker.rle --torus 5x5 -n 1e12 -e 1 --time-limit 0.01)
for file in early.npy early.npy.gz; do
    says 3 'time limit' "${endless[@]}" -o $file
    frames=$(life --each $file --stats | sed 1d | wc -l)
    same "the frames of $file" "$frames" $((${messages##* } + 1))
    same "the size of $file" "$(gzip -cdf $file | wc -c)" $((128 + 25 * frames))
done
says 3 'fewer frames' "${endless[@]}" -f npy -o >(cat >/dev/null)
