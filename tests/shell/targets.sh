#!/bin/bash
# Every kind of output against every kind of target that is not a plain new file.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# With a name of its own, or a chart's title would be that of the file.
{ echo '#N Soup' && life --random 200x200 --seed 1 --torus 200x200; } >soup.rle

is_video() {
    [[ $1 == *.mp4 || $1 == *.webm ]]
}

# The checks take the output's name, and then the command without -o.
check_failures() {
    mkdir out
    refuses 1 "missing/$1: No such file" "${@:2}" -o "missing/$1"
    echo old >"out/$1"
    (
        ulimit -f 1
        says 1 "out/$1: " "${@:2}" -o "out/$1"
    )
    prints old cat "out/$1"
    holds out "$1"
    if [ -c /dev/full ]; then
        ln -s /dev/full "full.$1"
        says 1 "full.$1: " "${@:2}" -o "full.$1"
    fi
    rm -r out
}

check_replacements() {
    cp soup.rle "$1"
    chmod 604 "$1"
    prints '' life "$1" "${@:4}" -o "$1"
    prints '' cmp "$1" "plain.$1"
    prints 604 stat -c %a "$1"
    ln -s "behind.$1" "link.$1"
    for state in dangling present; do
        prints '' "${@:2}" -o "link.$1"
        cmp "behind.$1" "plain.$1" || complain "$1 through a $state link"
        prints '' test -L "link.$1"
        echo old >"behind.$1"
    done
}

# A video that is streamed has another layout, so only its frames can be compared.
content() {
    if is_video "$1"; then
        ffmpeg -loglevel error -i "$1" -f framecrc - | awk '!/^#/ { print $NF }'
    else
        cksum <"$1"
    fi
}

check_fifo() {
    mkfifo "fifo.$1"
    timeout 60 cat "fifo.$1" >"piped.$1" &
    prints '' "${@:2}" -o "fifo.$1"
    ends "the reader of fifo.$1" $! 0
    same "$1 through a FIFO" "$(content "piped.$1")" "$(content "plain.$1")"
    prints '' test -p "fifo.$1"
}

# The pipe's only reader has gone before the run starts.
check_closed_pipe() {
    exec 4> >(:)
    wait $!
    ln -s /dev/stdout "stream.$1"
    "${@:2}" -o "stream.$1" >&4 2>messages && ending=0 || ending=$?
    ending+=:$(<messages)
    if is_video "$1"; then
        [[ $ending == 1:*'ffmpeg failed'* ]] || complain "$1 at a closed pipe: $ending"
    else
        same "$1 at a closed pipe" "$ending" 141:
    fi
    exec 4>&-
}

while read -r -a row; do
    name=a.${row[0]}
    command=(life soup.rle "${row[@]:1}")
    if is_video "$name" && ! command -v ffmpeg >/dev/null; then
        continue
    fi
    prints '' "${command[@]}" -o "plain.$name"
    for check in check_failures check_replacements check_fifo check_closed_pipe; do
        $check "$name" "${command[@]}" </dev/null
    done
done <<'END'
rle
mc.gz
png -z 1
svg
gif -z 1 -n 2
y4m -z 1 -n 2
mp4 -z 1 -n 2
csv --stats -n 100 -e 1
chart.svg --stats -n 100
END
