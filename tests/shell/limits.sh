#!/bin/bash
# Input past a limit is refused, and ordinary work is done, with 256 MB of address space.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

capped() {
    (ulimit -v 250000 && exec life "$@")
}

if grep -Eqa '__[at]san_init' "$(command -v life)"; then
    echo 'a sanitizer needs terabytes of address space'
    exit 77
fi

refuses 3 'passes coordinate 2^62' capped -p "1$(printf %030d 0)o!"
refuses 3 'passes coordinate 2^62' capped -p "1$(printf %030d 0)\$o!"
refuses 3 'long runs of live cells' capped -p '1000000000000000o!'
refuses 3 'plaintext may have' capped -p '1000000000000000O'
refuses 3 'passes coordinate 2^62' capped -p $'#Life 1.06\n4611686018427387904 0'
refuses 3 'generation passes 2^62' capped -p $'#CXRLE Gen=4611686018427387905\no!'
refuses 1 'longer than 255' capped -p "x = 1, y = 1, rule = B3/S$(printf %0300d 2) o!"
refuses 3 'too many for plaintext' capped -p "o99999\$99999bo!" -f text
refuses 3 'passes --max-memory' capped --random 100000x100000 --seed 1
refuses 3 'long runs of live cells' capped -p $'#MCell 4.00\n#L 4000000000000A'
refuses 3 'the header claims' capped -p 'P4 16777217 1 '
refuses 3 'too many for NPY' capped @glider --view 0,0,40000,40000 -o large.npy
printf 'o4095bo!' >wide.rle
refuses 3 '4096x4096' capped @glider --find wide.rle
refuses 3 'raise --max-memory' capped @glider --rules <(exec yes B3/S23)
refuses 1 'from 1 to 500' capped @glider -r R501,C2,S2-3,B3
refuses 1 '256 states' capped @glider -r 23/3/257
refuses 2 'at most 2^62' capped --random 4x4 --seeds 0..5e18
refuses 2 '86400' capped @glider --key 86401:0:fit -o long.gif

# repeated COUNT LINE
repeated() {
    head -n "$1" < <(exec yes "$2")
}

# bomb HEAD TEXT: makes bomb.gz, of HEAD and then 4 GB of TEXT over and over. ~ stands for NUL.
bomb() {
    local members
    repeated $((4000000 / ${#2})) "$2" | tr -d '\n' | tr '~|' '\0\n' | gzip >member.gz
    mapfile -t members < <(repeated 1000 member.gz)
    printf %b "$1" | gzip | cat - "${members[@]}" >bomb.gz
}

# In TEXT, | is a line break.
while IFS=';' read -r expected reason head text; do
    bomb "$head" "$text"
    refuses "$expected" "$reason" capped bomb.gz
done <<'END'
3;adds no live cell;;  | 
3;adds no live cell;;||||
3;line reaches 32 MiB;;~~~~
3;line reaches 32 MiB;#C ;long
3;comments pass 16 MiB;;#C a comment|
3;adds no live cell;x = 0, y = 0\n;bbb$
3;raise --max-memory;x = 0, y = 0\n;o63b
3;raise --max-memory;x = 0, y = 0\n;oooo
3;line reaches 32 MiB;;OOOO
3;raise --max-memory;O\n;O63.O63.O63.O63.O63.O63.O63.O63.O|
3;plaintext may have;;....|
3;line reaches 32 MiB;#Life 1.05\n;****
3;adds no live cell;#Life 1.06\n;0 0|
3;raise --max-memory;[M2]\n;**$|
3;line reaches 32 MiB;;0,1,
3;adds no live cell;P1 3 3\n;  | 
3;raise --max-memory;#MCell 4.00\n;#L A99.A99.A99.A99.|
END

# The signature, a header of 10^6 x 10^6 with its checksum, and the start of the pixels.
printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x0f\x42\x40\0\x0f\x42\x40\x01\0\0\0\0\x74\x16\x05\xd0\0\0\0\0IDAT' >huge.png
refuses 3 '1000000x1000000 pixels' capped huge.png

refuses 1 'does not come before it' capped "$top/tests/fixtures/bad-forward.mc"
# tree LEVELS: a macrocell file that is a full square of side 2^LEVELS.
tree() {
    printf '[M2]\n1 1 1 1 1\n'
    seq 2 "$1" | awk '{ print $1, NR, NR, NR, NR }'
}
tree 10000 >deep.mc
refuses 3 'levels deep' capped deep.mc
tree 40 >full.mc
refuses 3 'too many for RLE' capped full.mc
refuses 3 'raise --max-memory' capped full.mc -n 1 --engine tiles

# works ARGUMENT...: the result is the same with and without the address space limit.
works() {
    same "$* under the cap" "$(capped "$@" 2>&1 | cksum)" "$(life "$@" 2>/dev/null | cksum)"
}
works --random 4000x4000 --seed 1 --torus 4000x4000 -n 64 -j 8 --stats
works --random 2000x2000 --seed 1 -n 40 --engine tiles -j 256 --stats
works glider_gun.rle -n 1e9 -j 8 -f mc
works glider_gun.rle -n 60 -e 1 -j 16 -f png

# A glider that passes the last coordinate is neither lost nor corrupted there.
while read -r position grid engines; do
    printf '#CXRLE Pos=%s\nx = 3, y = 3, rule = B3/S23%s\nbo%s2bo%s3o!\n' \
        "$position" "${grid#-}" '$' '$' >far.rle
    for engine in $engines; do
        refuses 3 '2^62' life far.rle -n 2000 --engine "$engine" --stats=population
    done
done <<'END'
4611686018427387880,0 - auto tiles dense hash
0,4611686018427387880 - auto tiles dense hash
4611686018427387880,0 :T0,100 auto tiles dense
0,4611686018427387880 :P10000,0 auto tiles dense
END
