#!/bin/bash
# --objects, and --rewind, which takes those objects back in time.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

header=generation,apgcode,name,x,y,width,height,period,dx,dy
three=(--place '@glider:20,0:flipx' --place '@block:-5,0' --place '@blinker:0,-9')
prints "$header\n0,xp2_7,blinker,0,-9,3,1,2,0,0\n0,xs4_33,block,-5,0,2,2,1,0,0
0,xq4_153,glider,20,0,3,3,4,-1,1" life "${three[@]}" --objects
prints '0,active,,0,0,3,3,,,' life -p "b2o\$2o\$bo!" --objects --no-header
prints "$header" life -p '!' --objects
prints '{"generation":0,"apgcode":"xs4_33","name":"block","x":0,"y":0,"width":2,"height":2,"period":1,"dx":0,"dy":0}' \
    life block.rle --objects --json
refuses 2 'nothing to chart' life @block --objects -f svg
refuses 2 '--objects needs a two-state rule' life @block -r 23/3/4 --objects

# A lone object's box is the pattern's, in any phase and on a torus too.
for grid in B3/S23 B3/S23:T40,40; do
    for n in 1 2 3 7; do
        prints "$(life @glider -r $grid -n $n --stats=x,y,width,height --no-header)" \
            eval "life @glider -r $grid -n $n --objects --no-header | cut -d, -f4-7"
    done
done

# Across a seam, --objects and --find give the same box, whose corner is on the grid.
prints '14,xq4_153,glider,2,3,3,3,4,1,1' life @glider --torus 8x8 -n 14 --objects --no-header
for grid in T8,8 T9+2,11 T11,9-3 T0,9; do
    same "a glider around $grid" \
        "$(life @glider -r B3/S23:$grid -n 100 -e 1 --objects | cut -d, -f1,4-7)" \
        "$(life @glider -r B3/S23:$grid -n 100 -e 1 --find @glider | cut -d, -f1-5)"
done

for seed in 1 2 3 4; do
    for run in '-n 150' '-n 3000' '-n 3000 -r B3/S23:T48,48' '-n 500 -r B36/S23'; do
        soup="life --random 30x30 --seed $seed $run --no-header"
        same "$soup" "$($soup --objects | cut -d, -f2 | sort | uniq -c | awk '{ print $2 "," $1 }')" \
            "$($soup --census | awk -F, '{ print $2 "," $NF }' | sort -t, -k1,1)"
    done
done

# round_trip N ARGUMENT...: rewinding and then running gives the same cells at the same place.
round_trip() {
    same "$*" "$(life "${@:2}" -q --rewind "$1" | life -n "$1" | placed_body)" \
        "$(life "${@:2}" | placed_body)"
}
life --place @glider:0,0 --place @glider:4,0:flipx >meeting.rle
life @glider -r B3/S23:T20,30 >torus.rle
life @glider -r B3/S23:T20+3,30 >shifted_x.rle
life @glider -r B3/S23:T20,30-7 >shifted_y.rle
for n in 1 2 3 100 1001; do
    for file in meeting.rle torus.rle shifted_x.rle shifted_y.rle @pulsar @copperhead; do
        round_trip $n $file
    done
done
round_trip 1e18 meeting.rle
round_trip 1e18 torus.rle
prints '0,xq4_153,glider,-25,-25,3,3,4,1,1' life glider.rle --rewind 100 --objects --no-header
prints '0,xq4_153,glider,0,0,3,3,4,1,1' life glider.rle --move 25,25 --rewind 100 --objects --no-header
prints 30 eval 'life @glider -n 100 | life --rewind 70 --stats=generation --no-header'

# The glider would have come through the block.
blocked=(--place '@glider:1000,1000' --place '@block:900,900' --place '@block:0,5000')
refuses 1 'cannot rewind: at 90' life "${blocked[@]}" --rewind 1e15
works=${messages##*--rewind }
round_trip "${works% works}" "${blocked[@]}"
refuses 1 'objects would meet' life "${blocked[@]}" --rewind $((${works% works} + 1))
refuses 1 'at 7,8 the cells in a box of 3x3' life -p "b2o\$2o\$bo!" --move 7,8 --rewind 1
life @glider -r B3/S23:P20,20 >walled.rle
refuses 1 'would cross an edge' life walled.rle --rewind 100
refuses 3 '2^62' life glider.rle --move -4e18,0 --rewind 4e18
refuses 2 '--rewind needs a two-state rule' life @block -r 23/3/4 --rewind 1
