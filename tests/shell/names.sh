#!/bin/bash
# Output names: extensions, templates, compression, and results that would clash.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

for pair in rle:a.rle text:a.txt cells:a.cells mc:a.mc rle:bare text:UPPER.TXT png:a.png; do
    format=${pair%:*} file=${pair#*:}
    life glider.rle -f "$format" >expected
    prints '' life glider.rle -o "$file"
    prints '' cmp "$file" expected
    prints '' life glider.rle -o "$file.gz"
    gzip -dc "$file.gz" | prints '' cmp - expected
done
prints '' life block.rle -f text -o odd.name
prints 'OO\nOO' cat odd.name
prints 'OO\nOO' life block.rle -f text -o -
prints '..\n.O' life block.rle -f text --view -1,-1,2,2
prints 'OOO\n\nO\nO\nO' life -p 3o! -n 1 -e 1 -f text

life glider.rle -n 7 -o seven.rle.gz
prints '' life seven.rle.gz -n 5 -e 2 -o 'deep/er/%n-%02d-%g-%03g-%%.txt'
holds deep 'er/seven-00-7-007-%.txt er/seven-01-9-009-%.txt er/seven-02-11-011-%.txt er/seven-03-12-012-%.txt'
prints "$(life glider.rle -n 9 -f text)" cat deep/er/seven-01-*
prints '' life glider.rle -n 2 -o 'each/%d.rle'
holds each '0.rle 1.rle 2.rle'
prints '' life - -p 3o! --random 3x3 --seed 1 -n 1 -e 1 -o 'kinds/%n.txt' <block.rle
holds kinds 'pattern.txt random.txt stdin.txt'
prints 'OOO\n\nO\nO\nO' cat kinds/pattern.txt
prints '' life block.rle -p o! -o both.txt
prints 'OO\nOO\n\nO' cat both.txt

mkdir none other
cp block.rle other/glider.cells
cp block.rle glider1.rle
refuses 2 "'none/a-%04d.png'" life glider.rle -n 2 -e 1 -o none/a.png
refuses 2 "'none/a-%n.png'" life glider.rle block.rle -o none/a.png
refuses 2 "'none/%d-%n.rle'" life glider.rle block.rle -o none/%d.rle
refuses 2 'the same name' life glider.rle block.rle other/glider.cells -o none/%n.rle
refuses 2 'the same name' life glider.rle glider1.rle -n 10 -o none/%n%d.rle
holds none ''

prints '' life glider.rle -n 8 -z 3 --margin 1 -o 'frames/%04d.png'
same 'the frames' "$(for file in frames/*; do png_size "$file"; done | uniq -c | xargs)" '9 22x22'
cat frames/* >expected
life glider.rle -n 8 -e 1 -z 3 --margin 1 -f png | prints '' cmp - expected
while read -r size arguments; do
    read -r -a words <<<"$arguments"
    prints '' life glider.rle "${words[@]}" -o picture.png
    same "the size with $arguments" "$(png_size picture.png)" "$size"
done <<'END'
101x51 --size 101x51
40x20 --view -5,-5,20,10 -z 2
64x32 --torus 64x32 -z 1
16x8 --torus 64x32 -z 1/4
END
