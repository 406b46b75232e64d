#!/bin/bash
# Reports as JSON, aligned tables and charts.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

prints '{"generation":0,"x":0}\n{"generation":4,"x":1}' life -p "bo\$2bo\$3o!" -n 4 -e 4 --stats=generation,x --json
prints '' life block.rle --stats=population -o block.jsonl
prints '{"population":4}' cat block.jsonl
prints 'source          population\nblock.rle                4\nglider_gun.rle          36' \
    life block.rle glider_gun.rle --stats=population --with-source -f table

refuses 2 'needs a report' life block.rle --json
refuses 2 'different formats' life block.rle --stats --json -f csv
refuses 2 'needs a column' life block.rle --stats=generation -o chart.svg
refuses 2 'one chart shows all frames' life block.rle --stats -o 'chart%d.svg'
refuses 2 'chart-%n.svg' life block.rle glider.rle --stats -o chart.svg

# Prints how many points the chart of a glider's population has.
points() {
    life glider.rle --stats=population -f svg "$@" | grep '<polyline' | tr -cd , | wc -c
}
prints 1 points
prints 31 points -n 30
prints 1001 points -n 1e12
prints 4 points -n 3000 -e 1000

# Prints the text of the elements that begin with $1.
texts() {
    sed -n "s/^<$1[^>]*>\([^<]*\)<.*/\1/p" "$2" | paste -s -d ' '
}
printf '#N <script>&"\033[m caf\351\n#C ]]><!--\n3o!\n' >hostile.rle
printf '3o!\n' >'<a>.rle'
prints '' life hostile.rle './<a>.rle' -n 9 --stats -o 'out/%n.svg'
prints '&#60;script&#62;&#38;&#34;\\x1b[m café' texts title out/hostile.svg
prints '&#60;a&#62;.rle' texts title 'out/<a>.svg'
prints 'population x y width height' texts 'text class="legend"' out/hostile.svg
prints 3 grep -c 'class="panel"' out/hostile.svg
if command -v rsvg-convert >/dev/null; then
    for chart in out/*.svg; do
        prints '' rsvg-convert "$chart" -o chart.png
    done
fi

says 3 'generation 2^62' life -p $'#CXRLE Gen=5\n3o!' -n 4611686018427387904 --stats -o out/failed.svg
holds out '<a>.svg hostile.svg'
