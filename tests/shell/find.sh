#!/bin/bash
# --find. tests/unit/analysis/find.c compares the search itself with a reference.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

header=generation,x,y,width,height,orientation,phase
rows() { life --no-header "$@"; }

prints "$header" life @block --find @eater
prints "$header\n0,0,0,3,3,identity,0\n1,0,1,3,3,identity,1" life @glider -n 1 -e 1 --find @glider
prints '{"generation":0,"x":0,"y":0,"width":2,"height":2,"orientation":"identity","phase":0}' \
    life @block --find @block --json

# A row is the steps of --place.
for steps in rot90 rot180 rot270 flipx flipy rot90:flipx rot90:flipy; do
    prints "0,-70,63,4,4,$steps,0" rows --place "@eater:-70,63:$steps" --find @eater
    same "a loafer after $steps" "$(rows --place "@loafer:5,6:+3:$steps" --find @loafer |
        cut -d, -f2,3,6,7)" "5,6,$steps,3"
done

# A cell that touches spoils a match; one that is only inside the box does not.
prints '' rows -p "2o\$2o\$2bo!" --find @block
prints 0,0,0,4,4,identity,0 rows -p "2o\$obo\$2bo\$ob2o!" --find <(echo "2o\$obo\$2bo\$2b2o!")

# A glider is found once in every frame as it crosses the edges.
for grid in T9,7 T12+3,9 'K10*,9' C20,14; do
    same "a glider on $grid" "$(rows @glider -r "B3/S23:$grid" -n 40 -e 1 --find @glider |
        cut -d, -f1)" "$(seq 0 40)"
done

# The phases are those under each job's rule.
printf 'B3/S23\nB/S012\n' >"$scratch/rules"
prints '0,0,0,3,1,identity,1\n0,0,0,3,1,rot90,0' \
    rows -p '3o!' --rules "$scratch/rules" --threads 1 --find <(echo "o\$o\$o!")
prints 9,2,3,3,3,identity,1 rows @glider -r LifeHistory --marks -n 9 --find @glider

soup=(--random 200x200 --seed 1 -n 300 -e 100 --find @blinker)
for engine in dense hash; do
    same "the rows from $engine" "$(rows "${soup[@]}" --engine $engine)" "$(rows "${soup[@]}")"
done

# 2^80 blocks and one eater, which is far away.
{
    printf '[M2]\n#R B3/S23\n$.**$.**$\n4 1 1 1 1\n'
    for level in {5..43}; do
        echo "$level $((level - 3)) $((level - 3)) $((level - 3)) $((level - 3))"
    done
} >"$scratch/blocks.mc"
far=(--place '@eater:4611686018427387900,-4611686018427387903')
prints 0,4611686018427387900,-4611686018427387903,4,4,identity,0 \
    rows "$scratch/blocks.mc" "${far[@]}" --find @eater
refuses 3 'too many matches' life "$scratch/blocks.mc" --find @block

refuses 1 'with a live cell' life @block --find <(printf 'x = 0, y = 0\n!\n')
refuses 1 absent.rle life @block --find "$scratch/absent.rle"
refuses 3 'at most 4096x4096' life @block --find "$scratch/blocks.mc"
refuses 2 'two-state rule' life @block -r /2/3 --find @block
refuses 2 'nothing to chart' life @block --find @block -f svg
refuses 2 'one pattern at a time' life @block --find @block --find @eater
refuses 2 'standard input cannot be both' life - --find -
