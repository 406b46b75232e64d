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

# Jobs that share an output share a chart.
legend() {
    life "$@" -o jobs.svg
    sed -n 's/^<text class="legend"[^>]*>\([^<]*\)<.*/\1/p' jobs.svg | paste -s -d '|'
}
prints 'hostile.rle|./&#60;a&#62;.rle' legend hostile.rle './<a>.rle' -n 9 --stats=population,x
prints '2 jobs' texts title jobs.svg
prints 2 grep -c 'class="panel"' jobs.svg
prints 4 grep -c '<polyline' jobs.svg
cat hostile.rle glider.rle >two.rle
prints '&#60;script&#62;&#38;&#34;\\x1b[m café|Glider' legend --each two.rle -n 4 --census
prints 2 grep -c '<polyline' jobs.svg
prints 'job 0|job 1' legend block.rle block.rle --stats=population

sweep=(--random 8x8 --torus 8x8 -n 4 --stats=fill)
prints 'density 0.1, seed 1|density 0.1, seed 2|density 1, seed 1|density 1, seed 2' \
    legend "${sweep[@]}" --density 0.1,1 --seeds 1..2
prints '0.0 0.2 0.4 0.6 0.8 1.0' texts 'text class="value"' jobs.svg
prints 'density 0.1 (20 jobs)|density 1 (20 jobs)' legend "${sweep[@]}" --density 0.1,1 --seeds 1..20
prints 40 grep -c '<polyline' jobs.svg
prints "$(seq -f 'seed %g' -s '|' 1 2 23)" legend "${sweep[@]}" --seeds 1..23
life "${sweep[@]}" --seeds 1..1200 -o jobs.svg
prints 'random: the first 1000 of 1200 jobs' texts title jobs.svg

# Coarse curves keep their peaks: the R-pentomino's population is highest in generation 821.
peak() {
    life @r-pentomino -n 1000 --stats=population -f svg "$@" | grep '<polyline' |
        grep -o '[0-9.]*,[0-9.]*' | sort -t , -k 2 -n | sed -n 1p
}
printf 'B3/S23\n%.0s' {1..13} >same.txt
same 'the peak of a coarse curve' "$(peak --rules same.txt)" "$(peak)"

# A job that fails is left out, wherever it stands.
says 1 missing.rle life missing.rle block.rle missing.rle glider.rle missing.rle --stats -o jobs.svg
prints 'block.rle glider.rle' texts 'text class="legend"' jobs.svg
