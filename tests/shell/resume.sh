#!/bin/bash
# The outputs of a stopped run and of its resumption are together those of an unbroken run.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

set -m # or else a run in the background would ignore SIGINT
chaos=(--random 64x64 --seed 1 -r B34/S34 --torus 64x64)

saved_generation() {
    life saved.rle --stats=generation | tail -n 1
}

has_saved_frames() {
    grep -qs 'frames=[1-9][0-9]' saved.rle
}

# stop HOW ARGUMENT...: ends an endless run by a signal or the time limit, and sets $goal beyond it.
stop() {
    rm -rf saved.rle parts whole
    mkdir parts whole
    local run=(life "${chaos[@]}" --to 1e15 --checkpoint saved.rle "${@:2}")
    if [ "$1" = time ]; then
        "${run[@]}" --time-limit 0.1 2>/dev/null &
        ends "${*:2} at the time limit" $! 3
    else
        "${run[@]}" --checkpoint-every 0.01 &
        await has_saved_frames
        kill -s "$1" $!
        ends "${*:2} after SIG$1" $! $((128 + $(kill -l "$1")))
    fi
    find . -name '.life-*.tmp' -delete
    goal=$(($(saved_generation) + 333))
}

go_on() {
    life saved.rle --to "$goal" --checkpoint saved.rle "$@"
}

# in_files HOW NAME ARGUMENT...
in_files() {
    stop "$1" "${@:3}" -o "parts/$2"
    go_on "${@:3}" -o "parts/$2"
    life "${chaos[@]}" --to "$goal" "${@:3}" -o "whole/$2"
    [[ $2 != *.gz ]] || gunzip parts/"$2" whole/"$2"
    prints '' diff -rq parts whole
}

for how in INT KILL time; do
    in_files $how rows.csv -e 100 --stats=generation,population,births,deaths
    in_files $how rows.csv.gz -e 70 --stats
done
in_files TERM rows.txt -e 100 --stats -f table
in_files TERM frames.cells -e 1000
in_files TERM %05d.png -e 1000 -z 1 -j 4
in_files time %05d.rle -e 5000

for format in csv json; do
    stop TERM -e 100 --stats -f $format >rows
    go_on -e 100 --stats -f $format >>rows
    prints "$(<rows)" life "${chaos[@]}" --to $goal -e 100 --stats -f $format
done
stop HUP -e 1000 -f png -z 1 -j 4 >frames
go_on -e 1000 -f png -z 1 -j 4 >>frames
same 'a stream of pictures' "$(cksum <frames)" "$(life "${chaos[@]}" --to $goal -e 1000 -f png -z 1 | cksum)"

# A run that has ended can be taken further. Its last frame stays, and -e keeps its multiples.
rm saved.rle
prints 'generation\n0\n100\n155' life @acorn --to 155 -e 100 --stats=generation --checkpoint saved.rle
cp saved.rle other.rle
prints '' life saved.rle --to 155 -e 100 --stats=generation --checkpoint saved.rle
prints '200\n300\n350' life saved.rle --to 350 -e 100 --stats=generation --checkpoint saved.rle
life @acorn --to 50 -e 10 -o f/%03d.rle --checkpoint saved.rle
life saved.rle --to 100 -e 10 -o f/%03d.rle --checkpoint saved.rle
life @acorn --to 100 -e 10 -o g/%03d.rle
prints '' diff -r f g

# The record is for the checkpoint's own run only, and reaches no other output.
prints 'generation\n155\n255' life other.rle --to 255 -e 100 --stats=generation
prints 'generation\n155\n255' life other.rle --to 255 -e 100 --stats=generation --checkpoint new.rle
prints "$(life @acorn -n 155)" life other.rle
prints "$(life @acorn -n 155 -e 155 | sed '1,/!$/d')" life other.rle --to 155 -e 100 --checkpoint other.rle
life @acorn --to 20 -e 10 --stats=generation --checkpoint saved.mc.gz -o rows.csv
prints "$(life @acorn -n 20)" life saved.mc.gz

# A file that is not the one that was written loses nothing.
printf 'my own notes, longer than the rows\n' >rows.csv
life saved.mc.gz --to 30 -e 10 --stats=generation --checkpoint saved.mc.gz -o rows.csv
prints 'my own notes, longer than the rows\n30' cat rows.csv

# A fitted camera still holds the frames that the stopped run wrote.
life glider.rle --to 40 -e 20 -o f/%d.png --checkpoint saved.rle
life saved.rle --to 80 -e 20 -o f/%d.png --checkpoint saved.rle
life glider.rle --to 80 -e 20 -o g/%d.png
prints '' cmp f/4.png g/4.png

says 0 'cannot continue this gif' life glider.rle -n 4 --checkpoint saved.rle -o a.gif
says 0 'cannot continue this svg' life glider.rle -n 4 --checkpoint saved.rle --stats -o a.svg
says 0 'theme' life glider.rle -n 4 -e 2 --checkpoint saved.rle --theme trail -o f/%d.png
says 0 'view follow' life glider.rle -n 4 -e 2 --checkpoint saved.rle --view follow -o f/%d.png
prints '' life glider.rle -n 4 --checkpoint saved.rle -o a.gif -q
