#!/bin/bash
# --text and --label, which share a font.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

cells() {
    life "$@" -f cells | grep -v '^!'
}

# texts ARGUMENT...: the lines of the label in SVG, between bars.
texts() {
    life "$@" -f svg | sed -n 's|^<text[^>]*>\(.*\)</text>$|\1|p' | paste -s -d '|'
}

same 'two glyphs' "$(life --text Li | placed_body)" \
    "$(life -p "o4bo\$o\$o4bo\$o4bo\$o4bo\$o4bo\$4obo!" | placed_body)"
same 'two lines' "$(cells --text $'-\n-')" "$(cells -p "4o11\$4o!")"
same 'CRLF' "$(cells --text $'a\r\nb\r\n')" "$(cells --text $'a\nb')"
glyphs=()
for code in {32..126}; do
    glyphs+=(--text "F$(printf %b "\\x$(printf %x "$code")")|")
done
same 'distinct glyphs' "$(life "${glyphs[@]}" --stats=digest --no-header | sed 's/.*,//' | sort -u | wc -l)" 95
refuses 2 "the font has no 'é'" life --text café
refuses 2 "the font has no '\\x09'" life --text $'a\tb'
refuses 2 "the font has no '×'" life glider.rle --label '2×2' -o a.png
refuses 2 'write %% for a percent sign' life glider.rle --label '100%' -o a.png
refuses 2 'at most 250 characters' life glider.rle --label "$(printf %0251d 0)" -o a.png
says 0 'the label does not fit' life glider.rle --label %n -z 1 -o a.png
says 0 '--label has no effect on rle' life glider.rle --label %n

same 'the fields' "$(texts glider.rle -n 12 --label $'%n %g\n%p 9%%g')" 'Glider 12|5 9%g'
same 'markup' "$(texts glider.rle --label '<a>&')" '&#60;a&#62;&#38;'
printf '#N Gémini %%g\nx = 1, y = 1\no!\n' >named.rle
echo '3o!' >nameless.rle
same 'a name outside the font' "$(texts named.rle --label %n)" 'Gémini %g'
prints '' life named.rle --label %n -o a.png
same 'no name' "$(texts "$PWD/nameless.rle" --label %n)" nameless
same 'a narrow frame' "$(texts glider.rle --size 60x200 --label 'one two three four')" 'one two|three four'
same 'a terminal' "$(life glider.rle -n 4 --label 'at %g' -f term | sed -n '1s/ *$//p')" 'at 4'

hash ffmpeg 2>/dev/null || exit 77

# drawn FILE FRAME W:H:X:Y: that part of a frame, with O for a dark pixel.
drawn() {
    ffmpeg -nostdin -v error -i "$1" -vf "select=eq(n\\,$2),format=gray,crop=$3" -frames:v 1 \
        -f rawvideo - | od -An -v -tu1 -w"${3%%:*}" |
        awk '{ for (i = 1; i <= NF; i++) printf "%s", $i < 128 ? "O" : "."; print "" }'
}

# words TEXT: the first 20x9 cells of it.
words() {
    life --text "$1" --view 0,0,20,9 -z 1 -o words.png
    drawn words.png 0 20:9:0:0
}

soup=(--random 200x200 --seed 1 --view '-50,-30,100,60')
for format in gif y4m; do
    life "${soup[@]}" -z 1 -n 10 --label 'Gen %g' -o "a.$format"
    same "over a soup in $format" "$(drawn "a.$format" 10 20:9:3:3)" "$(words 'Gen 10')"
done
for look in '--theme trail' '--theme age --grid -z 4' '--theme dark -z 1/2' '--bg navy --rule 345/2/256'; do
    # shellcheck disable=SC2086
    life "${soup[@]}" --size 100x60 $look --label 'Gen %g' -o a.png
    same "light text with $look" "$(drawn a.png 0 20:9:3:3 | tr O. .O)" "$(words 'Gen 0')"
done
life @acorn -n 9 --view auto --size 100x60 --label 'Gen %g' -o a.gif
same 'under a moving camera' "$(drawn a.gif 9 20:9:3:3)" "$(words 'Gen 9')"
life "${soup[@]}" -z 2 --label x -o a.png
life "${soup[@]}" -z 2 -o b.png
same 'below the label' "$(drawn a.png 0 200:105:0:15)" "$(drawn b.png 0 200:105:0:15)"

# Both numbers gain a digit, and the word after them stays where it is.
life @r-pentomino -n 10 --view 900,900,100,60 -z 1 --label '%g%pstill' -o a.gif
for frame in 0 10; do
    same "after the numbers in frame $frame" "$(drawn a.gif $frame 20:9:27:3)" "$(words still)"
done
