#!/bin/bash
# What changes when a stream is a terminal.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

script --version 2>/dev/null | grep -q util-linux || exit 77
export TERM=xterm

# Runs a command line on a terminal of its own, and gives what appeared there as messages.
on_terminal() {
    script -qec "$1" /dev/null >&2
}

says 2 'life --help' on_terminal life
says 0 'spaceship        4    1    1  c/4 diagonal' on_terminal 'life -i glider.rle'
says 0 'spaceship,4,1,1' on_terminal 'life -i glider.rle -f csv'
says 2 'not written to a terminal' on_terminal 'life glider.rle -f png'
says 2 'not written to a terminal' on_terminal 'life glider.rle -f png -o /dev/stdout'
# On a busy machine the bar may show more seconds, and be drawn again.
says 0 $'of 8\e[K\r\e[Kpopulation' on_terminal 'life glider.rle -n 8 --progress --stats=population'
[[ $messages == *'  0%  '+([0-9])' s  at generation 0 of 8'* ]] || complain "the first bar: $messages"

says 0 'generation 8 of 8 (100%)' on_terminal 'TERM=dumb life glider.rle -n 8 --progress'
[[ $messages != *$'\e'* ]] || complain "control codes on a dumb terminal: $messages"
says 2 'TERM is dumb' on_terminal 'TERM=dumb life glider.rle -n 1 --play'
