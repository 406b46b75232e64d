#!/bin/bash
# Runs each script of docs/recipes.md, and checks what it prints and the files that it makes.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

page=$top/docs/recipes.md
untried=$(grep -c '^```sh$' "$page")

# block HEADING LANGUAGE
block() {
    sed -n "/^## $1\$/,/^## /p" "$page" | sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/^\`\`\`/!p;}"
}

# follow HEADING [CONDITION...]: runs that recipe, or fails if the command CONDITION does.
follow() {
    untried=$((untried - 1))
    "${@:2}" 2>/dev/null || { echo "left out, since '${*:2}' fails: $1" && return 1; }
    block "$1" sh >recipe.sh
    [ -s recipe.sh ] || complain "there is no recipe for: $1"
    prints "$(block "$1" text)" bash -e -o pipefail recipe.sh
}

# The checksum of each frame of a film.
frames() {
    ffmpeg -v error -i "$1" -f framecrc - | sed -n 's/^0,.* //p'
}

follow 'A wiki infobox'
holds wiki 'pentadecathlon.cells pentadecathlon.gif pentadecathlon.png pentadecathlon.rle'
prints 'xp15_4r4z4r4\nxp15_4r4z4r4' life wiki/*.rle wiki/*.cells -f apgcode
! hash ffmpeg 2>/dev/null || same 'the frames of the loop' "$(frames wiki/*.gif | wc -l)" 15

follow 'A collision table'

follow 'A sweep with a plot'
prints '' cmp sweep.svg "$top/docs/sweep.svg"

# The system's Python is the one that has the system's NumPy.
ln -s /usr/bin/python3 "$scratch/bin/python3"
follow NumPy python3 -c 'import numpy' || :

follow 'A zoom' hash ffmpeg ffprobe || :

# The recipe lists this machine alone. Should that change, it still reaches no other.
export PARALLEL_HOME=$scratch/work PARALLEL_SSH=false
if follow 'A search on many machines' hash parallel; then
    prints "$(life --soups 1000 --seed k_test)" cat total.csv

    # Make it look as if one part had reached a limit, after counting some of its soups.
    awk -F '\t' -v OFS='\t' '$1 == 2 { $7 = 3 } 1' search.log >log && mv log search.log
    life --soups 10 --seed k_test --first 250 >parts/250.out
    mv total.csv whole.csv
    bash recipe.sh >/dev/null
    prints '' cmp total.csv whole.csv
    same 'the runs of parts, one of them repeated' "$(grep -c -e --first search.log)" 5
fi

same 'the number of recipes that this test leaves out' $untried 0
