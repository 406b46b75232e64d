#!/bin/bash
# Flags, their values, and what is said about bad ones.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

while IFS='|' read -r text arguments; do
    read -r -a words <<<"$arguments"
    refuses 2 "$text" life glider.rle "${words[@]}"
done <<'END'
unknown option --nonsense|--nonsense
as in --generations|--gen 4
as in --stats|--stat=x
unknown option -Z|-qZ
needs a value|-n
needs a value|--torus
takes no value|--progress=1
-n -1: expected a whole number|-n -1
whole number|-n 1.5
whole number|-n 1,000
whole number|-n 10k
whole number|-n 1e
whole number|-n 3^2
whole number|-n 0x10
whole number|--generations=
at most 2^62|-n 2^63
at most 2^62|-n 1e999999999999999999999
at most 2^62|-n 4611686018427387905
at least 1|-e 0
at least 1|-j 0
not both|-n 1 --to 2
expected WxH|--torus 64
at least 1|--bounded 0x5
at most 2000000000|--torus 3e9x5
given twice|--torus 8x8 --bounded 8x8
given twice|--torus 8x8 -r B3/S23:P8,8
from 0 to 1|--random 8x8 --density 1.5
from 0 to 1|--random 8x8 --density nan
needs --random|--seed 1
needs --random|--density 0.5
auto, tiles, dense, hash, stream|--engine quick
portable|--kernel mmx
such as 512M|--max-memory lots
such as 512M|--max-memory 0
such as 512M|--max-memory 5X
expected X,Y,W,H|--view 1,2,3
at least 1|--view 0,0,0,4
passes coordinate|--view 2^61,0,2^62,1
N or 1/N|-z 0
N or 1/N|-z 2/3
one of generation|--stats=mass
one of generation|--stats=x,
given twice|--stats=x,y,x
needs a report|--with-source
no such format|-f jpeg
for a report|--stats -f rle
for a report|--stats -o out.rle
unknown extension|-o out.jpeg
-o out.csv needs a report|-o out.csv
-f json needs a report|-f json
table, svg|--census -o out.png
percent sign|-o 100%.rle
percent sign|-o out%
END

# An error message must not suggest a format that would also be refused.
for arguments in '--soups 5 -o x.rle' '--merge -f rle' '-i glider.rle -o x.png'; do
    read -r -a words <<<"$arguments"
    refuses 2 'for a report' life "${words[@]}"
    same "the formats offered for $arguments" "csv${messages##*csv}" 'csv, json, jsonl, table'
done

# A flag that has no effect on the output gives a warning, and changes nothing else.
for flag in '--scale 2' '--size 8x8' '--view follow' '--margin 0' '--theme age' '--fg ff0000' \
    '--bg none' --grid '--fps 5'; do
    read -r -a words <<<"$flag"
    says 0 "warning: ${words[0]}" life block.rle -f text "${words[@]}"
    same "the pattern with $flag" "$output" $'OO\nOO'
    prints 'OO\nOO' life block.rle -f text -q "${words[@]}"
    prints '' life block.rle -o block.gif "${words[@]}"
done
for report in --stats --census --identify; do
    says 0 'warning: --view has no effect on a report' life block.rle "$report" --view 0,0,1,1
done
says 0 'warning: --view has no effect on apgcode' life block.rle -f apgcode --view 0,0,1,1
prints O life -p 'oo!' -f text --view 0,0,1,1

# --json is -f json, so the extension is ignored.
for name in rows.ndjson 'rows%d.svg'; do
    prints '' life block.rle --stats=population --json -o "$name"
    prints '{"population":4}' cat "${name/\%d/0}"
done
prints '{"population":4}' life block.rle --stats=population --json -f jsonl

for count in 1024=1024 010=10 1e3=1000 25e2=2500 2^10=1024 2^0=1 0e99=0 1.5e3=1500 \
    1.50e1=15 0.001e3=1 1E+06=1000000 4.611686018427387903e18=4611686018427387903; do
    prints "generation\n${count#*=}" life block.rle -n "${count%=*}" --stats=generation
done

for size in 720p=1280x720 1080p=1920x1080 4K=3840x2160; do
    life block.rle --size "${size%=*}" -o sized.png
    same "--size ${size%=*}" "$(png_size sized.png)" "${size#*=}"
done

for size in 64M 64m 64MB 64MiB 0.5G 67108864; do
    prints 'population\n5' life glider.rle -n 4 --max-memory "$size" --stats=population
done

cp block.rle ./-n
prints 'OO\nOO' life -f text -- -n
prints 'OO\nOO' env POSIXLY_CORRECT=1 life block.rle --format=text

same 'the last kernel' "$(life --version | awk '/^kernels:/ { print $NF }')" portable

life -n 10 glider.rle -o ten.rle
prints 'generation\n12' life ten.rle --to 12 --stats=generation
prints 'generation\n22' life ten.rle -n 12 --stats=generation
refuses 2 'already past --to 9' life ten.rle --to 9
refuses 3 'generation 2^62' life ten.rle -n 2^62
refuses 1 'JvN29' life glider.rle -r JvN29
refuses 3 '--max-memory' life --random 20000x20000 --seed 1 --max-memory 16M
refuses 2 'hash' life glider.rle --torus 8x8 --engine hash -n 1

says 0 'kernel portable' life glider.rle -n 8 -v --engine tiles --kernel portable
says 0 'engine tiles' life glider.rle -n 8 -v --engine tiles
says 0 'generations/s' life glider.rle -n 8 -v
says 0 'generation 8 of 8' life glider.rle -n 8 --progress
prints 'population\n5' life glider.rle -n 8 --progress -q --stats=population
