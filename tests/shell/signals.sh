#!/bin/bash
# A signal ends the run with that signal, and leaves no file behind or harmed.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# Conditions for `interrupted`, which sets $pid.
# shellcheck disable=SC2317
is_ready() {
    local caught
    caught=$(awk '/^Name:/ && $2 != "life" { exit } /^SigCgt:/ { print $2 }' "/proc/$pid/status")
    ((0x${caught:-0} >> ($(kill -l TERM) - 1) & 1))
}
# shellcheck disable=SC2317
is_blocked() {
    is_ready && grep -q '^State:.S' "/proc/$pid/status"
}
# shellcheck disable=SC2317
is_computing() {
    is_ready && awk '{ exit $14 < 5 }' "/proc/$pid/stat" # clock ticks
}

[ -r /proc/self/status ] || exit 77

endless=(--random 512x512 --seed 1 --torus 512x512 -r B2/S -n 1e15)
mkdir out frames
echo old >out/kept.csv

for signal in INT TERM HUP; do
    interrupted "$signal" "compgen -G 'out/.life-*' >/dev/null" life "${endless[@]}" -e 1 --stats -o out/kept.csv
done
interrupted TERM is_computing life "${endless[@]}" -o out/new.rle
interrupted TERM is_computing life --random 512x512 --seed 1 -n 1e15 -r B2/S --engine hash -o out/new.mc

# Random sets in any order make a table that takes seconds to compile.
awk 'BEGIN {
    print "@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:permute"
    for (v = 0; v < 900; v++) {
        printf "var v%d={1", v
        for (s = 2; s < 200; s++) if (rand() < 0.5) printf ",%d", s
        print "}"
    }
    for (v = 0; v < 900; v++) printf "v%d,%s", v, v % 9 == 8 ? int(v / 9) "\n" : ""
}' >slow.rule
interrupted INT is_computing life glider.rle -r slow.rule -o out/new.rle
prints old cat out/kept.csv
holds out kept.csv

interrupted TERM '[ -e frames/1.txt ]' life "${endless[@]}" -e 100 -o frames/%d.txt
prints '' find frames -type f '(' -name '.*' -o ! -size $((513 * 512))c ')'

# Blocked: on opening a pipe, on reading it, and on writing to it.
mkfifo fifo
interrupted TERM is_blocked life fifo
interrupted TERM is_blocked life glider.rle -o fifo
exec 3<>fifo
interrupted INT is_blocked life <fifo
interrupted INT is_blocked life fifo
interrupted TERM is_blocked life "${endless[@]}" -e 1 -o fifo
