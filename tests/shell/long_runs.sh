#!/bin/bash
# --checkpoint and --time-limit. Where a run is cut differs from time to time, so each check reads
# the generation reached, and compares with an unbroken run.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

generation_of() {
    life "$1" --stats=generation 2>/dev/null | tail -n 1
}

has_advanced() {
    [ -e "$1" ] || return
    local reached
    reached=$(generation_of "$1") || complain "$1 does not load"
    ((reached > 0))
}

# resumes FILE ARGUMENT...: going on from FILE ends like an unbroken run with these arguments.
resumes() {
    local goal=$(($(generation_of "$1") + 7))
    same "resuming ${*:2} from $1" "$(life --to $goal "$1" -f mc | cksum)" \
        "$(life --to $goal "${@:2}" -f mc | cksum)"
}

# killed SIGNAL FILE ARGUMENT...: sends the signal to an endless run once FILE has been replaced.
killed() {
    rm -f "saves/$2"
    life "${@:3}" -n 1e15 --checkpoint "saves/$2" --checkpoint-every 0.02 -o saves/result.mc &
    await has_advanced "saves/$2"
    kill -s "$1" $!
    ends "${*:3} after SIG$1" $! $((128 + $(kill -l "$1")))
    # An ill-timed SIGKILL may leave the next save under its temporary name.
    [ "$1" = KILL ] && rm -f saves/.life-*.tmp
    holds saves "$2"
    resumes "saves/$2" "${@:3}"
    rm "saves/$2"
}

set -m # or else a run in the background would ignore SIGINT
mkdir saves
cat >seeds.rle <<'END'
#CXRLE Pos=-70,9
#N Seeds
#O nobody
#C
#C  indented
x = 4, y = 2, rule = B2/S
2obo$o2bo!
END
chaos=(--random 200x200 --seed 1 -r B34/S34 --torus 200x200)

for engine in auto tiles dense hash; do
    killed TERM state.rle seeds.rle --engine $engine
    killed KILL state.mc seeds.rle --engine $engine
done
killed INT state "${chaos[@]}"
killed HUP state.rle.gz --random 99x71 --seed 1 -r B34/S34 --bounded 99x71
killed KILL state.mc.gz --random 64x64 --seed 1 -r 'B34/S34:K128*,128'

# Both phases of a flashing background, in both formats.
for name in state.rle state.mc; do
    for count in 4 5; do
        prints '' life seeds.rle -r B013/S2 -n $count --checkpoint $name -o /dev/null
        prints "$(life seeds.rle -r B013/S2 --to 12)" life $name --to 12 --checkpoint $name
        same "the last save in $name" "$(generation_of $name)" 12
    done
done
prints '[M2] (life)' head -n 1 state.mc
prints "$(life seeds.rle -r B013/S2 --to 12)" cat state.rle

# Too large for RLE, as a result or as a checkpoint; the run is not lost.
refuses 3 .mc life glider_gun.rle -n 1e13 --checkpoint state.rle
prints '[M2] (life)' head -n 1 state.rle
same 'the save before a failed result' "$(generation_of state.rle)" 10000000000000
resumes state.rle glider_gun.rle

# The format follows the cells, not the engine that holds them.
for engine in dense hash; do
    life --random 2048x2048 --seed 1 -n 1 --engine $engine --checkpoint $engine.rle -o /dev/null
done
prints '' cmp dense.rle hash.rle

# No room for the copy that a macrocell file is made from.
wide=(--random 2048x2048 --seed 1 --torus 2048x2048 -n 2)
prints '' life "${wide[@]}" -j 1 --max-memory 6M --checkpoint state.mc -o /dev/null
prints "$(life "${wide[@]}" | cksum)" sh -c 'cksum <state.mc'

# With a minute between saves, only the signal can have made this one. The run is blocked on a pipe.
rm state.rle
mkfifo fifo
life "${chaos[@]}" -n 1e15 -e 1 --checkpoint state.rle -o fifo &
exec 3<fifo
head -c 200000 <&3 >/dev/null
kill $!
ends 'a run with SIGTERM at a full pipe' $! 143
exec 3<&-
has_advanced state.rle || complain 'no save on SIGTERM'
resumes state.rle "${chaos[@]}"

rm state.rle
life "${chaos[@]}" -n 1e15 -e 1 --checkpoint state.rle > >(head -c 200000 >/dev/null) &
ends 'a run at a closed pipe' $! 141
has_advanced state.rle || complain 'no save at a closed pipe'

# A save that fails keeps the one before, and the result is still written.
(
    ulimit -f 1
    says 1 'saves/state still holds generation 0' \
        life seeds.rle -n 200 --checkpoint saves/state --stats=generation
    same 'the result after a failed save' "$output" $'generation\n200'
    refuses 1 'File too large' life "${chaos[@]}" -n 1e15 --checkpoint saves/state
)
prints "$(life seeds.rle)" cat saves/state
holds saves state
chmod 640 saves/state
ln -s saves/state link
prints '' life block.rle --checkpoint link -o /dev/null
prints "$(life block.rle)" cat saves/state
prints 640 stat -c %a saves/state

# These extensions became formats after 1.0, which took them as any other name.
for name in old.pbm old.npy; do
    prints '' life block.rle --checkpoint $name -o /dev/null
    prints "$(life block.rle)" life $name
done

while IFS='|' read -r code text arguments; do
    # shellcheck disable=SC2086
    refuses "$code" "$text" life seeds.rle -n 1e15 $arguments
done <<'END'
1|missing/a: No such file|--checkpoint missing/a
2|regular file|--checkpoint saves
2|regular file|--checkpoint fifo
2|regular file|--checkpoint -
2|use .rle or .mc|--checkpoint a.cells
2|use .rle or .mc|--checkpoint a.txt.gz
2|use .rle or .mc|--checkpoint a.png
2|one pattern|--checkpoint a block.rle
2|one pattern|--checkpoint a --each
2|same file|--checkpoint a -o a
2|same file|--checkpoint a -o saves/../a
2|same file|--checkpoint link -o saves/state
2|same file|--checkpoint seeds.rle -o %n.rle
2|same file|--checkpoint 0.rle -e 1 -o %d.rle
2|cannot be resumed|--checkpoint a --identify
2|cannot be resumed|--checkpoint a -s
2|needs --checkpoint|--checkpoint-every 5
2|expected a number|--checkpoint a --checkpoint-every 0
2|expected a number|--time-limit 0
2|expected a number|--time-limit soon
END

# timed ARGUMENT...: leaves the generation that the message names in $reached.
timed() {
    says 3 'the time limit ended the run at generation' life "$@" -n 1e15 --time-limit 0.05
    reached=${messages##* }
}

prints "$(life glider.rle -n 8)" life glider.rle -n 8 --time-limit 1000
for engine in auto tiles dense hash; do
    timed seeds.rle --engine $engine --checkpoint state.rle -o cut.rle
    prints "$(life seeds.rle -n "$reached")" cat cut.rle
    prints "$(<cut.rle)" life state.rle
done

# cut_like_whole FILE ARGUMENT...: the result is that of a run that was meant to end there.
cut_like_whole() {
    timed "${@:2}" -o "cut.$1"
    life "${@:2}" -n "$reached" -o "whole.$1"
    prints '' cmp "cut.$1" "whole.$1"
}

cut_like_whole csv "${chaos[@]}" --stats=generation,population,births -e 1
cut_like_whole csv "${chaos[@]}" --stats -e 1e9
cut_like_whole csv "${chaos[@]}" --stats=generation,births,deaths
cut_like_whole csv "${chaos[@]}" --stats=generation,births,deaths -e 1e14
cut_like_whole rle.gz "${chaos[@]}" -e 100
cut_like_whole gif "${chaos[@]}" -z 1 -e 3
cut_like_whole png "${chaos[@]}" -z 1 --theme age
cut_like_whole y4m "${chaos[@]}" -z 1 --theme trail -e 1000

# A fitted camera makes a prescan, which may reach a later generation than the frames then do.
timed seeds.rle -e 5 --size 64x64 -o 'frames/%09g.png'
same 'the frames before the limit' "$(ls frames)" \
    "$({ seq 0 5 "$reached" && echo "$reached"; } | uniq | xargs printf '%09d.png\n')"
timed "${chaos[@]}" --stats -o chart.svg
prints '</svg>' tail -n 1 chart.svg

# Each job has the limit to itself, so two on one thread take twice as long, or more if it is busy.
started=${EPOCHREALTIME/./}
says 3 seeds.rle life -j1 seeds.rle seeds.rle -n 1e15 --time-limit 0.25 --stats=generation
((${EPOCHREALTIME/./} - started >= 500000)) || complain 'two jobs shared one time limit'
same 'the rows of two jobs that were cut' "$(wc -l <<<"$output")" 3
says 1 missing.rle life seeds.rle missing.rle -n 1e15 --time-limit 0.05 --stats

refuses 3 'the time limit ended the search' life "${chaos[@]}" -f apgcode --time-limit 0.05

# 2^32 live cells, which the tiles engine would take minutes to load.
awk 'BEGIN { print "[M2]"; for (i = 0; i < 8; i++) printf "********$"; print ""
             for (i = 1; i <= 13; i++) print i + 3, i, i, i, i }' >full.mc
says 3 'ended the run at generation 0' \
    timeout 60 life full.mc -n 10 -e 1 --engine tiles --time-limit 0.05 --stats=generation
same 'the rows of a run that never took a step' "$output" $'generation\n0'

timed "${chaos[@]}" -s -o cut.rle
prints "$(life "${chaos[@]}" -n "$reached")" cat cut.rle
prints "$(life @r-pentomino -s)" life @r-pentomino -s --time-limit 1000
says 3 'the time limit ended the analysis' life "${chaos[@]}" -i -n 1e15 --time-limit 0.05
same 'the verdict at the time limit' "$(cut -d , -f 1 <<<"$output")" $'kind\nunknown'

refuses 3 'the time limit ended the step' life --place seeds.rle:0,0:+1e15 --time-limit 0.05

refuses 2 'soups have no checkpoint' life --soups 5 --seed s --checkpoint a
says 3 'go on with --first' life --soups 1e12 --seed s --first 10 --time-limit 0.2 -o cut.csv
prints "$(<cut.csv)" life --soups $((${messages##* } - 10)) --seed s --first 10
