#!/bin/bash
# Reports, settling, edits, pipes and checkpoints under rules with many states or a long range.
# shellcheck disable=SC2016
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# write NAME RULE BODY
write() {
    printf '#CXRLE Pos=0,0\nx = 0, y = 0, rule = %s\n%s\n' "$2" "$3" >"$1.rle"
}

cells() {
    life "$@" | placed_body
}

verdict() {
    life --identify "$@" | tail -n 1
}

write ship /2/3 'BA$BA!' # flies east at the speed of light
write wheel /2/3 '2.A$A2B$.2BA$.A!'
write ring WireWorld '.2C$C2.C$C2.C$.BA!' # only its states ever change
write ember /2/200 'A!'

# --stats
prints 'generation,state1,state2,population\n5,2,2,4' \
    life ship.rle -n 5 --stats=generation,states,population
prints 'state1\n5' life glider.rle --stats=states
prints '{"state1":4,"state2":4}' life wheel.rle --stats=states --json
prints 'births,deaths\n6,6' life ship.rle -n 3 --stats=births,deaths
prints 'births,deaths\n0,0' life ember.rle -n 198 --stats=births,deaths
same 'the last of many states' "$(life ember.rle -n 198 --stats=states | cut -d , -f 198-)" \
    $'state198,state199\n0,1'
prints 'source,state1,state2\nship.rle,2,2\nwheel.rle,4,4' \
    life ship.rle wheel.rle --stats=states --with-source
says 2 'columns differ' life ship.rle glider.rle wheel.rle --stats=states
same 'the rows that fit the header' "$output" $'state1,state2\n2,2\n4,4'
prints '{"state1":2,"state2":2}\n{"state1":5}' life ship.rle glider.rle --stats=states --json
prints '' life ship.rle glider.rle --stats=states -o %n.csv
prints 'state1,state2\n2,2\nstate1\n5' cat ship.csv glider.csv
same 'the states in a chart' \
    "$(life ember.rle -n 20 --stats=states -f svg | grep -o 'state[0-9]\+' | sort -u | wc -l)" 7

# --identify
prints 'spaceship,1,1,0,c orthogonal,,4,,' verdict ship.rle
prints 'oscillator,3,0,0,,,8,,' verdict wheel.rle
prints 'oscillator,8,0,0,,,8,,' verdict ring.rle
prints 'oscillator,8,0,0,,,8,,' verdict ring.rle --torus 5x5
# A wire right round a torus has no ends, and its signal comes back to where it was.
write loop WireWorld 'BA6C!'
prints 'oscillator,8,0,0,,,8,,' verdict loop.rle --torus 8x3
prints 'oscillator,8,0,0,,,8,,' verdict loop.rle --rotate 90 --torus 3x8
prints 'oscillator,4,0,0,,,8,,' verdict -p 'BA2CBA2C!' -r WireWorld --torus 8x3
prints 'dies,,,,,199,0,,' verdict ember.rle
prints 'still-life,1,0,0,,,4,,' verdict block.rle -r 23/3/4
prints 'empty,,,,,,0,,' verdict -p ! -r /2/3
prints 'settles,,,,,1,4,,' verdict -p '2A$2A3$B!' -r 23/3/3
# A blinker's marks fill a cross, and after that only its states change.
prints 'oscillator,2,0,0,,,5,,' verdict -p '.B$3A$.B!' -r LifeHistory --marks
prints 'settles,,,,,1,5,,' verdict blinker.rle -r LifeHistory --marks
prints 'spaceship,1,1,0,c orthogonal,,8,,' verdict -p 'BA$BA4$5.BA$5.BA!' -r /2/3 --torus 9x11
write pair /2/3 'AB3.BA$AB3.BA!'
says 3 'not identified' life pair.rle --identify -n 300
says 3 'not identified' life glider.rle -r LifeHistory --marks --identify -n 300

# Under these weights a cell is born only from the cell at one offset, and never survives.
write fast R2,C2,S,B1,NW0000000000100000000000000 o!
write knight R2,C2,S,B1,NW0000010000000000000000000 o!
write diagonal R2,C2,S,B1,NW1000000000000000000000000 o!
prints 'spaceship,1,2,0,2c orthogonal,,1,,' verdict fast.rle
prints 'spaceship,1,2,0,2c orthogonal,,1,,' verdict fast.rle --torus 11x11
prints 'spaceship,1,2,1,"(2,1)c",,1,,' verdict knight.rle
prints 'spaceship,1,2,2,2c diagonal,,1,,' verdict diagonal.rle
# This triangle moves up, which turns it over, and so it comes back down.
write triangle R1,C2,S,B1,NW010000000L o!
prints 'oscillator,2,0,0,,,1,,' verdict triangle.rle

# -s
prints 'generation\n0' life fast.rle -s --stats=generation
prints 'generation\n0' life ship.rle -s --stats=generation
prints 'generation,population\n199,0' life ember.rle -s --stats=generation,population
prints 'generation\n0' life ship.rle --torus 30x20 -s --stats=generation
prints 'generation\n1' life -p 'BA$BA3$B!' -r /2/3 -s --stats=generation
says 3 'whole pattern must come back' life pair.rle -s -n 100
says 3 'whole pattern must come back' life --random 20x20 --seed 1 -r /2/3 -s -n 50

# Whole periods are skipped only when the states repeat too.
prints '0,0 pA!' cells ember.rle --torus 8x8 -n 24
prints 'population\n0' life -p A! -r /2/256 --torus 8x8 -n 1e12 --stats=population
write long_ring WireWorld '.3C$C3.C$C3.C$.BAC!' # of period 10
prints "$(cells long_ring.rle -n 3)" cells long_ring.rle --torus 16x16 -n 1000000000003

# Edits and --place
prints '0,0 2B$2A!' cells ship.rle --rotate 90
prints '0,0 AB$AB!' cells ship.rle --flip x
prints '0,0 B$B!' cells ship.rle --crop 0,0,1,2
prints '0,0 2BA$2BA!' cells ship.rle --place ship.rle:1,0
prints '-1,0 B2A$B2A!' cells ship.rle --place ship.rle:-1,0:+7
prints '' life ship.rle -o ship.mc
same 'placing a quadtree' "$(cells --place ship.mc:0,0 --place ship.mc:-1,0 --rotate 180)" \
    "$(cells ship.rle --place ship.rle:-1,0 --rotate 180)"
says 1 'cells in state 2, but B3/S23 has only 2 states' life block.rle --place ship.rle:5,5
write wall LifeHistory 3F!
prints '0,0 2A$A3F!' cells block.rle --place wall.rle:1,1
prints '0,0 2A$A3F!' cells block.rle -r LifeHistory --place wall.rle:1,1
prints '0,0 2A$A3F!' cells block.rle -r LifeHistory --marks --place wall.rle:1,1
prints '0,0 2B$B3F!' cells --place block.rle:0,0 --place wall.rle:1,1 -n 1
says 1 'only a History rule' life block.rle -r Life --place wall.rle:5,5
says 1 'cells in state 6, but /2/3' life ship.rle --place wall.rle:5,5
refuses 2 '--census needs a two-state rule' life block.rle --place wall.rle:5,5 --census
write marked LifeHistory D!
prints '0,0 2AD$2A!' cells block.rle --marks --place marked.rle:2,0
write fading 23/3/4 '2A$2A!'
says 0 'its rule is 23/3/4' life block.rle --place fading.rle:5,5

# --random makes the same cells under every rule, all in state 1.
prints "state1,state2\n$(life --random 40x40 --seed 1 --stats=population | tail -n 1),0" \
    life --random 40x40 --seed 1 -r /2/3 --stats=states

# Runs in two parts, through a pipe or a checkpoint, end as an unbroken run does.
for rule in 345/2/4 /2/30:T50,40 34/2/4H:K40*,40 LifeHistory B36/S23Super WireWorld \
    R2,C4,S5-9,B7-8 R2,C2,S5-9,B0-3 R1,C2,S2-4,B4,NL:T41,40; do
    start=(--random 30x30 --seed 1 -r "$rule" --marks -q)
    whole=$(life "${start[@]}" -n 40)
    for format in rle mc; do
        same "a pipe of $format under $rule" \
            "$(life "${start[@]}" -n 17 -f $format | life --marks -q -n 23)" "$whole"
        rows=(-e 5 '--stats=generation,births,deaths,states')
        life "${start[@]}" -n 20 "${rows[@]}" --checkpoint saved.$format -o rows.csv
        life saved.$format --marks -q --to 40 "${rows[@]}" --checkpoint saved.$format -o rows.csv
        same "rows resumed from $format under $rule" "$(<rows.csv)" \
            "$(life "${start[@]}" -n 40 "${rows[@]}")"
        prints "$whole" life saved.$format --marks
    done
done

# What needs objects is refused before the run, which here would never end.
for rule in /2/3 LifeSuper R5,C2,S33-57,B34-45 WireWorld; do
    endless=(--random 64x64 --seed 1 -r "$rule" -n 1e15)
    refuses 2 '--census needs a two-state rule' life "${endless[@]}" --census -s
    refuses 2 '-f apgcode needs a two-state rule' life "${endless[@]}" -f apgcode
    refuses 2 '--soups needs a two-state rule' life --soups 1e9 -r "$rule"
done
refuses 2 '--census needs a two-state rule' life ship.rle --census
prints xs4_33 life block.rle -r LifeHistory -q -f apgcode
