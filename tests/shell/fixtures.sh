#!/bin/bash
# The sample files, as they are and as editors save them again.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

for file in "$top"/tests/fixtures/good-*; do
    same "$file" "$(life "$file" | tail -n 1)" "bo\$2bo\$3o!"
done

# saved_again HOW COMMAND...: all samples, each passed through COMMAND, read as they did before.
samples=("$top"/tests/fixtures/good-* "$top"/data/*.rle)
clean=$(life "${samples[@]}")
saved_again() {
    local copies=() file
    for file in "${samples[@]}"; do
        copies+=("copy-${#copies[@]}-${file##*/}")
        "${@:2}" <"$file" >"${copies[-1]}"
    done
    attempt life "${copies[@]}"
    same "the samples with $1" "$status:$messages:$(diff <(echo "$clean") - <<<"$output")" 0::
}
saved_again CRLF sed 's/$/\r/'
saved_again CR tr '\n' '\r'
saved_again 'no last line end' head -c -1
saved_again 'trailing blanks' sed 's/$/ \t/'
saved_again indentation sed 's/^/    /'
saved_again 'a byte order mark' sed '1s/^/\xef\xbb\xbf/'
saved_again 'blank lines' sed -e '1s/^/\n \n/' -e "\$s/\$/\n\n \n/"

for file in "$top"/tests/fixtures/bad-*; do
    refuses 1 "${file##*/}:" life "$file"
done

# Files that version 1.0.0 wrote. They must never be written again.
old=$top/tests/fixtures/1.0.0
comments=$(grep '^#[NC] ' "$old/glider.rle")
body="x = 3, y = 3, rule = B36/S23:T20,16\nobo\$b2o\$bo!"
for file in glider.rle glider.mc; do
    prints "#CXRLE Pos=2,3 Gen=13\n$comments\n$body" life "$old/$file"
done
for file in glider.cells glider.lif; do
    prints "#CXRLE Pos=2,3 Gen=0\n${comments/\#N/#C Name:}\n$body" life "$old/$file"
done
prints "$(<"$old/checkpoint.rle")" life "$old/checkpoint.rle"
cat "$old/checkpoint.rle" >resumed.rle
prints 'generation,population\n1103,116' \
    life resumed.rle --checkpoint resumed.rle --to 1103 --stats=generation,population
prints "$(<"$old/soups.csv")" life --merge "$old/soups.csv"
# Its seed was -x.
life --merge "$old/soups-dash.csv" -o merged.csv || complain 'soups-dash.csv does not merge'
prints "$(cut -d , -f 1-3 "$old/soups-dash.csv")" cut -d , -f 1-3 merged.csv

# Files that version 1.1.0 wrote, of the kinds that it added.
old=$top/tests/fixtures/1.1.0
for name in states own-rule; do
    prints "$(<"$old/$name.rle")" life "$old/$name.rle"
    prints "$(<"$old/$name.rle")" life "$old/$name.mc"
done
prints '.O.\n..O\nOOO' life "$old/glider.pbm" -f text
prints 'x,y,population\n0,0,5\n1,1,5' life --each "$old/glider.npy" --stats=x,y,population
prints "$(<"$old/soups.csv")" life --merge "$old/soups.csv"
same 'the rows of a labelled census' "$(life --merge "$old/census.csv" | sort)" \
    "$(sort "$old/census.csv")"
