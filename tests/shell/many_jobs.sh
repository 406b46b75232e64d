#!/bin/bash
# Jobs that run side by side give the output, files, messages and status of running one by one.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# on_threads N ARGUMENTS...: runs in a folder of its own, and leaves all that it wrote there.
on_threads() {
    local status=0
    rm -rf "on$1" && mkdir "on$1"
    (cd "on$1" && eval "${before:-}" && life -j "$@" >output 2>messages) || status=$?
    echo $status >"on$1/status"
}

# alike STATUS ARGUMENTS...
alike() {
    local threads
    on_threads 1 "${@:2}"
    same "the status of ${*:2}" "$(<on1/status)" "$1"
    for threads in 2 16; do
        on_threads $threads "${@:2}"
        diff -r on1 on$threads >&2 || complain "$threads threads: ${*:2}"
    done
}

soups=(--random 7x7 --seeds 1..12)
life -j 1 "${soups[@]}" >soups.rle
printf 'x = 3, y = 1\n3o?!\n' >bad.rle
printf 'x = 3, y = 1, rule = /2/3\n3A!\n' >states.rle
cat bad.rle soups.rle bad.rle states.rle glider.rle >stream.rle
files=(../bad.rle ../glider.rle ../missing.rle ../states.rle ../glider_gun.rle ../blinker.rle)

alike 0 --random 8x8 --seeds 1..600 -n 10 --stats --with index,seed
alike 0 "${soups[@]}" -n 50 -e 7 --stats -f table --with seed
alike 0 "${soups[@]}" -n 20 --census --json --with index
for format in svg csv; do
    alike 0 @diehard @block @diehard @diehard -n 130 -e 65 --census --with index -f $format
done
same 'the rows of empty censuses' "$(grep -c ',130,,,0$' on16/output)" 3
alike 0 "${soups[@]}" -n 9 -e 3 -z 1 --place @glider:30,30:+5 -o 'soup%i.gif'
alike 0 "${soups[@]}" -n 50 -e 7 --stats=generation,population -f svg --with seed
alike 0 "${soups[@]:0:3}" 1..3 -n 50 -e 7 --census -o '%i.svg'
alike 1 "${files[@]}" -n 8 --stats=states -f svg
alike 3 "${soups[@]}" -i -n 30
for format in rle plaintext mc apgcode; do
    alike "$([[ $format == rle || $format == mc ]] && echo 1 || echo 2)" \
        --each ../stream.rle -n 20 -f $format
done
alike 2 --each ../stream.rle --stats=states
alike 1 --each ../stream.rle -n 2 -e 1 -o 'frames/%d.png'
alike 1 "${files[@]}" -i -o all.csv
alike 1 "${files[@]}" -n 8 -e 4 -o '%n.rle.gz'

# The first job writes nothing, so the second starts the stream.
alike 2 ../states.rle ../glider.rle ../block.rle -f plaintext

# An output that fails ends its source, whose other jobs then take no indexes.
before='touch soups' alike 1 --each ../soups.rle ../glider.rle -o '%n/%i.rle'
before='mkdir -p 1.rle/x' alike 1 --each ../soups.rle -o '%i.rle'
if [ -c /dev/full ]; then
    alike 1 "${soups[@]}" --stats -o /dev/full
fi

# More output than may be held back, with and without a limit on time.
alike 0 --random 9x9 --torus 9x9 --seeds 1..3 -n 3000 -e 1 --stats --max-memory 64M
alike 0 --random 9x9 --torus 9x9 --seeds 1..3 -n 3000 -e 1 --stats --max-memory 64M --time-limit 1000

# Jobs that each need most of the memory, as they are loaded or only as they run, and too much.
alike 0 ../glider.rle --random 12000x12000 --seeds 1..2 --density 0.5 --stats --max-memory 40M
alike 0 "${soups[@]:0:3}" 1..4 --torus 12000x12000 --engine dense -n 1 --stats --max-memory 40M
alike 3 "${soups[@]:0:3}" 1..4 --torus 30000x30000 --engine dense -n 1 --stats --max-memory 40M

# Jobs that outgrow their share of memory after some of their rows have been written.
alike 0 --random 9x9 --seeds 1..2 -r B2/S --engine tiles -n 1200 -e 9 --stats --max-memory 40M

# Results come while the input stays open, and before a named pipe has a writer.
has_lines() { (($(wc -l <"$1") >= $2)); }
mkfifo pipe
: >rows
life -j 4 --each soups.rle pipe -n 10 --stats --no-header >rows &
await has_lines rows 12
exec 3>pipe
cat soups.rle >&3
await has_lines rows 24
cat glider.rle >&3
await has_lines rows 25
exec 3>&-
ends 'a stream' $! 0

# A long job's rows come as it runs, and a signal leaves no file.
endless=(life -j 4 --random 200x200 --torus 200x200 -r B34/S34 --seeds 1..9 -n 1e15 --stats)
says 141 '' bash -o pipefail -c '"$@" -e 1000 | head -n 3' - "${endless[@]}"
same 'the rows of an endless job' "$(wc -l <<<"$output")" 3
mkdir stopped
# shellcheck disable=SC2016
interrupted TERM '[ -n "$(ls -A stopped)" ]' "${endless[@]}" -e 1000 -o stopped/rows.csv
holds stopped ''

# Each job has the whole time limit.
says 3 'seed 9: the time limit' "${endless[@]}" --time-limit 0.05 --with seed --no-header
same 'the jobs that ran out of time' "$(cut -d , -f 1 <<<"$output" | paste -s -d '')" 123456789

# A source that an earlier job writes is read after that, whether it was there before or not.
slow=(-j 4 --torus 64x64 -n 4000)
twice=$(life glider_gun.rle "${slow[@]}" | life "${slow[@]}")
life glider_gun.rle glider_gun2.rle "${slow[@]}" -o %n2.rle
prints "$twice" cat glider_gun22.rle
cp block.rle glider_gun-0.rle
life glider_gun.rle glider_gun-0.rle "${slow[@]}" -o %n-%i.rle
prints "$twice" cat glider_gun-0-1.rle
mkdir from to
cp block.rle from/glider_gun.rle
ln -s from/glider_gun.rle link.rle
life glider_gun.rle link.rle "${slow[@]}" -o from/%n.rle
prints "$twice" cat from/link.rle
cp block.rle target.rle
ln -s ../target.rle to/glider_gun.rle
life glider_gun.rle blinker.rle target.rle "${slow[@]}" -o to/%n.rle
prints "$twice" cat to/target.rle
# shellcheck disable=SC2094
life glider_gun.rle own.rle "${slow[@]}" >own.rle
prints "$twice" tail -n "$(wc -l <<<"$twice")" own.rle
