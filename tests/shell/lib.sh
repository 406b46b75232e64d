# shellcheck shell=bash
# What the tests of the real program share. Each test runs in an empty folder of its own, with the
# program on PATH as `life`, and fails at its end if any of its checks did.
set -u -o pipefail -o errtrace
export LC_ALL=C

# The program would inherit any signal that is ignored from the start, as in a background job.
[ -z "$(trap -p HUP INT QUIT PIPE TERM TSTP)" ] || exec env --default-signal "$BASH" "$0" "$@"

scratch=$(mktemp -d) || exit 99
mkdir "$scratch/bin" "$scratch/work"
ln -s "$(realpath "${LIFE:-./life}")" "$scratch/bin/life"
PATH=$scratch/bin:$PATH
top=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
cd "$scratch/work" || exit 99
exec </dev/null
for name in glider glider_gun blinker block; do
    cat "$top/data/$name.rle" >"$name.rle"
done

conclude() {
    local status=$?
    [ -e "$scratch/failed" ] && status=1
    rm -rf "$scratch"
    exit "$status"
}
trap conclude EXIT

# Failures are recorded in a file, so that a check may run in a subshell of a pipeline.
complain() {
    : >"$scratch/failed"
    printf 'FAIL: %s\n' "$@" >&2
}

# A command that fails outside a condition fails the test, also within $(...), <(...) or a pipeline.
# Otherwise two runs that crashed would have the same output. Bash cannot see into a job, nor into
# `[ "$(life)" = x ] || ...`: wait for the one by its PID, and give the other a variable first.
trap 'complain "${BASH_SOURCE[0]##*/}:$LINENO: status $? from $BASH_COMMAND"' ERR

# same WHAT ACTUAL EXPECTED
same() {
    [ "$2" = "$3" ] || complain "$1" "  got:      $2" "  expected: $3"
}

# Runs a command, and sets $status, $output and $messages.
attempt() {
    "$@" >"$scratch/output" 2>"$scratch/messages" && status=0 || status=$?
    output=$(tr -d '\0' <"$scratch/output")
    messages=$(<"$scratch/messages")
}

# prints EXPECTED COMMAND...: succeeds without a message. \n in EXPECTED is a line break.
prints() {
    attempt "${@:2}"
    same "${*:2}" "$status:$messages:$output" "0::$(printf %b "$1")"
}

# says STATUS TEXT COMMAND...: exits with STATUS, and some message holds TEXT.
says() {
    attempt "${@:3}"
    same "the status of ${*:3}" "$status" "$1"
    [[ $messages == *"$2"* ]] || complain "${*:3}" "  said:     $messages" "  expected: $2"
}

# refuses STATUS TEXT COMMAND...: as `says`, in one line and with no output.
refuses() {
    says "$@"
    same "the output of ${*:3}" "$output" ''
    [[ $messages == 'life: '* && $messages != *$'\n'* ]] || complain "${*:3} said: $messages"
}

# holds FOLDER NAMES: it has these files, hidden ones included, and no others.
holds() {
    same "the files in $1" "$(cd "$1" && find . ! -type d | cut -c 3- | sort | paste -s -d ' ')" "$2"
}

# await COMMAND...: repeats COMMAND until it succeeds.
await() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || { complain "waited in vain for: $*" && return 1; }
        sleep 0.01
    done
}

# ends WHAT PID STATUS: waits for a job, which must end with STATUS.
ends() {
    local status=0
    wait "$2" 2>/dev/null || status=$?
    same "the status of $1" "$status" "$3"
}

# interrupted SIGNAL CONDITION COMMAND...: gets the signal once CONDITION, a line of shell, holds,
# and dies of it without a message. One that ignored the signal would be killed, and give 137.
interrupted() {
    # Without job control it would ignore SIGINT, and get no standard input.
    set -m
    "${@:3}" >/dev/null 2>"$scratch/messages" &
    local pid=$!
    set +m
    await eval "$2"
    kill -s "$1" $pid
    await eval "! kill -0 $pid" 2>/dev/null || kill -s KILL $pid
    ends "${*:3} after SIG$1" $pid $((128 + $(kill -l "$1")))
    same "the messages of ${*:3} after SIG$1" "$(<"$scratch/messages")" ''
}

# Reduces RLE on standard input to "X,Y BODY".
placed_body() {
    sed -e 's/^#CXRLE Pos=\([-0-9,]*\).*/\1 /' -e '/^[#x]/d' | tr -d '\n'
}

# Prints "WxH" from the header of a PNG file.
png_size() {
    od -An -j16 -N8 -tu1 "$1" | awk '{ print $2 * 65536 + $3 * 256 + $4 "x" $6 * 65536 + $7 * 256 + $8 }'
}

# completions LINE: what the completion, once loaded, offers at the end of this line.
completions() {
    local COMP_LINE=$1 COMP_POINT=${#1} COMPREPLY
    # Outside an interactive shell, compopt only complains.
    _life life "${1##*[ =]}" 2> >(sed /compopt/d >&2) || :
    printf '%s\n' "${COMPREPLY[@]}" | sort -u | paste -s -d ' '
}
