#!/bin/bash
# Runs the examples of the README, the manuals and --help, in order, each document in a folder of
# its own. An example is an indented line. After "$ ", the lines below it are what it must print.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# The displays of a manual, laid out as in the README.
displays() {
    sed -nE -e '/^\.Dl life /{s/^\.Dl /    /;G;p;}' \
        -e '/^\.Bd -literal/,/^\.Ed/{s/^\.(Bd|Ed).*//;s/^./    &/;p;}' "$1" |
        sed "s/\\\\(aq/'/g; s/\\\\&//g"
}

interrupt_after_a_frame() {
    await grep -q generation screen
    printf '\3'
}

plays() {
    : >screen
    local status=0
    interrupt_after_a_frame | SHELL=$BASH script -qec "stty cols 80 rows 24; $1" /dev/null >screen ||
        status=$?
    same "the status of $1" $status 130
}

needs() {
    command -v "$1" >/dev/null || ! echo "left out for want of $1: $example"
}

# Runs $example, and compares with $shown if that is set.
run_example() {
    example=${example#'./bootstrap && '}
    case $example in
    'make -C build check') return ;; # is running
    *ssh* | *' -S'*) complain "not run, since it names other machines: $example" && return ;;
    *--play*) ! needs script || plays "$example"; return ;;
    *.mp4* | *.webm* | *ffmpeg*) needs ffmpeg || return 0 ;;
    *parallel*) needs parallel || return 0 ;;
    esac
    attempt bash -c "$example"
    same "$example" "$status:$(sed '/^life: seed /d' <<<"$messages")" 0:
    [ -z "${shown+set}" ] || same "the output of $example" "$output" "${shown%$'\n'}"
    [[ -n $output || $example == *' -o '* ]] || complain "$example printed nothing"
}

finish_example() {
    [ -z "$example" ] || { run_example </dev/null; count=$((count + 1)); }
    example=
    unset shown
}

# run_examples NAME, with the document on standard input.
run_examples() {
    local example='' shown count=0
    mkdir -p "$scratch/work/$1/build" && cd "$scratch/work/$1" || exit 99
    ln -s "$top/data" data
    ln -s "$scratch/bin/life" build/life
    life @acorn -o in.rle
    while IFS= read -r line; do
        if [[ $line != '    '* ]]; then
            finish_example
        elif [[ $example == *'|' ]]; then
            example+=$line
        elif [[ $line == '    $ '* ]]; then
            finish_example
            example=${line:6} shown=
        elif [ -n "${shown+set}" ]; then
            shown+=${line:4}$'\n'
        else
            finish_example
            example=${line:4}
        fi
    done
    finish_example
    [ "$count" -gt 0 ] || complain "no examples were found in $1"
}

export PARALLEL_HOME=$scratch/work
run_examples help < <(life --help | sed -n 's/^  life /    life /p')
run_examples manual < <(displays "$top/man/life.1")
run_examples readme <"$top/README"

# The README shows the pictures that it makes. Their bytes depend on the compressor.
pixels() {
    ffmpeg -v error -i "$1" -pix_fmt rgba -f framecrc -
}
pictures=$(sed -n 's/^!\[.*(\(.*\))$/\1/p' "$top/README" | grep .)
for picture in $pictures; do
    hash ffmpeg 2>/dev/null || break
    prints "$(pixels "$top/$picture")" pixels "${picture##*/}"
done

# Every sample file in the manual of formats is a glider.
displays "$top/man/life-formats.5" |
    awk '/^$/ { n++ } /./ { print substr($0, 5) >("sample" n) }'
for sample in sample*; do
    prints '.O.\n..O\nOOO' life "$sample" -f text
done
