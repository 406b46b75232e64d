#!/bin/bash
# A signal ends the run with that signal, and leaves no file behind or harmed.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# interrupted SIGNAL ARGUMENT...: a program that ignored the signal would be killed, and give 137.
interrupted() {
    attempt timeout --preserve-status -k 10 -s "$1" 0.3 life "${@:2}"
    same "SIG$1 during ${*:2}" "$status:$messages" "$((128 + $(kill -l "$1"))):"
}

endless=(--random 512x512 --seed 1 --torus 512x512 -r B2/S -n 1e15)
mkdir out frames
echo old >out/kept.csv

for signal in INT TERM HUP; do
    interrupted "$signal" "${endless[@]}" -e 1 --stats -o out/kept.csv
done
interrupted TERM "${endless[@]}" -o out/new.rle
interrupted TERM --random 512x512 --seed 1 -n 1e15 -r B2/S --engine hash -o out/new.mc
prints old cat out/kept.csv
holds out kept.csv

interrupted TERM "${endless[@]}" -e 100 -o frames/%d.txt
prints '' find frames -type f '(' -name '.*' -o ! -size $((513 * 512))c ')'

# Blocked: on opening a pipe, on reading it, and on writing to it.
mkfifo fifo
interrupted TERM fifo
interrupted TERM glider.rle -o fifo
exec 3<>fifo
interrupted INT <fifo
interrupted INT fifo
interrupted TERM "${endless[@]}" -e 1 -o fifo
