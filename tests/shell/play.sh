#!/bin/bash
# --play, on a terminal of its own.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

script --version 2>/dev/null | grep -q util-linux || exit 77
export TERM=xterm

taken=$'\e[?1049h' given_back=$'\e[?7h\e[?25h\e[?1049l'

# play LINE STATUS: runs a command line in a window of 20x6, leaves what it sent in $shown, and
# checks that the terminal is then as it was. The pipe keeps `script` from typing an end of file.
# Meanwhile the file `sent` holds the output so far.
play() {
    mkfifo keys
    local line="stty cols 20 rows 6; stty -g >before; $1; echo \$? >status; stty -g >after"
    shown=$(SHELL=$BASH script -qec "$line" /dev/null <>keys | tee sent)
    same "the status of $1" "$(<status)" "$2"
    same "the modes after $1" "$(<after)" "$(<before)"
    rm keys sent status after
    [[ $shown == *"$taken"* && ${shown##*"$taken"} == *"$given_back"* ]] ||
        complain "the screen after $1"
}

occurrences() {
    local rest=${shown//"$1"/}
    echo $(((${#shown} - ${#rest}) / ${#1}))
}

cp glider.rle $'\e[2J.rle'
play 'life ./?\[2J.rle -n 3 --fps 100 --play' 0
same frames "$(occurrences $'\e[H')" 4
same lines "$(occurrences $'\r')" 20
same 'the status line' "$(occurrences 'generation 3  population 5  ./\x1b[2J.rle')" 1
same 'codes that clear' "$(occurrences $'\e[2J')" 0

play "life --random 64x64 --seed 1 -r B2/S -e 1000 --max-memory 4M --torus 9999x9999 --play" 3
[[ ${shown##*"$given_back"} == *--max-memory* ]] || complain 'the message comes after the screen'

# The run is endless, and each step waits for what it shows, so no check depends on timing.
cat >helpers <<'END'
ulimit -c 0
run() { sh -c 'echo $$ >pid; exec life blinker.rle --fps 50 --play'; }
# shows PATTERN...: waits until the output has held these, in this order.
shows() {
    local IFS='*'
    for _ in {1..1200}; do [[ $(cat sent) == *$** ]] && break; sleep 0.05; done
}
signal() { shows 1049h generation; kill -s "$1" "$(<pid)"; }
END
for name in INT TERM QUIT; do
    play ". ./helpers; trap : INT; signal $name & run" $((128 + $(kill -l "$name")))
done

play ". ./helpers; { shows 1049h generation; stty cols 37 </dev/tty
      shows 1049h '$(printf %37s '')' generation; signal TERM; } & run" 143
[[ $shown == *$'\e[H'"$(printf %20s '')"$'\r'*$'\e[H'"$(printf %37s '')"$'\r'* ]] ||
    complain 'frames follow the window'

play '. ./helpers; set -m; { signal TSTP; shows 1049l 1049h generation; signal TERM; } &
      run; stty -g >suspended; fg' 143
same 'the modes while suspended' "$(<suspended)" "$(<before)"
same 'screens around Ctrl-Z' "$(occurrences "$taken") $(occurrences "$given_back")" '2 2'
