#!/bin/bash
# --identify and -f apgcode.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

header=kind,period,dx,dy,speed,lifespan,population,apgcode,name

# ROW | ARGUMENTS. The row may hold a *. The last is Robert Wainwright's blinker puffer.
while IFS='|' read -r expected arguments; do
    read -ra words <<<"$arguments"
    attempt life -i "${words[@]}"
    # shellcheck disable=SC2053
    [[ $output == $header$'\n'${expected% } ]] || complain "$arguments" "  got: $output"
    [[ $expected == unknown* ]] && code=3 || code=0
    same "the status of $arguments" "$status" "$code"
done <<'END'
empty,,,,,,0,xs0_0, | -p b!
still-life,1,0,0,,,4,xs4_33,block | @block
still-life,1,0,0,,,4,xs4_33, | @block -r B36/S23
oscillator,15,0,0,,,12,xp15_4r4z4r4,pentadecathlon | @pentadecathlon -n 15
spaceship,4,1,1,c/4 diagonal,,5,xq4_153,glider | @glider
spaceship,4,-2,0,c/2 orthogonal,,9,xq4_6frc,LWSS | @lwss --engine hash
spaceship,6,-1,-2,"(2,1)c/6",,282,xq6_* | @sir_robin
dies,,,,,130,0,, | @diehard
settles,,,,,1103,116,, | @r-pentomino -n 1103
unknown,,,,,,5,, | @r-pentomino -n 1102
spaceship,4,* | @glider -n 0
settles,,,,,0,9,, | --place @glider:9,9 --place @block:0,0
oscillator,840,0,0,*, | --place @galaxy:0,0 --place @tumbler:30,0 --place @pentadecathlon:60,0
spaceship,4,1,1,c/4 diagonal,,5,xq4_153,glider | @glider --torus 6x7
spaceship,4,1,1,c/4 diagonal,,5,xq4_153,glider | @glider -r B3/S23:T8+3,8
spaceship,4,1,1,c/4 diagonal,,10,* | --place @glider:-10,-9 --place @glider:0,-3 --torus 20x20
spaceship,4,-2,0,c/2 orthogonal,,9,xq4_6frc,LWSS | @lwss -r B3/S23:P0,20
oscillator,4000,0,0,* | --place @glider:0,0 --place @glider:-9,0:rot180 --torus 1000x1000
oscillator,2,0,0,,,6,* | -p 3o4$6bo$6bo$6bo! --torus 10x10
oscillator,80,0,0,,,5,, | @glider -r B3/S23:K10*,10
oscillator,2,0,0,,,3,xp2_7,blinker | --place @blinker:-1,-5 -r B3/S23:K10*,10
oscillator,2,0,0,,,3,xp2_7,blinker | --place @blinker:-1,-5 -r B3/S23:S10
still-life,1,0,0,,,4,, | -p 4b2o9$4b2o! -r B3/S23:K10*,10
still-life,1,0,0,,,4,, | -p 4b2o9$4b2o! -r B3/S23:C10,10
still-life,1,0,0,,,4,xs4_33,block | -p 4b2o9$4b2o! --torus 10x10
still-life,1,0,0,,,12,, | -p 6o2$6o! --torus 6x4
oscillator,2,0,0,,,1,, | -p o$b! -r B1/S:P1,2
settles,,,,,*,4,, | @glider --bounded 10x10
oscillator,2,0,0,,,4,xp2_33, | @block -r B01245/S0125 --to 1e3
gun,30,0,0,,,36,, | @glider_gun
gun,30,0,0,* | --place @glider_gun:0,0:+1000 --place @block:-50,0 --place @lwss:-90,-20
gun,30,0,0,* | --place @glider_gun:0,0 --place @glider_gun:1001,1:flipx --place @glider_gun:0,-50:rot180 -n 16384
unknown,* | --place @glider_gun:0,0 --place @block:100014,100000 -n 20000
unknown,* | --place @glider_gun:0,0 --place @lwss:200000,100000 -n 20000
unknown,* | --place @glider_gun:0,0 --place @glider_gun:9000,0:flipx -n 5000
unknown,* | --place @space_rake:0,0 --place @block:100000,5 -n 20000
puffer,20,10,0,c/2 orthogonal,,65,, | @space_rake
puffer,20,10,0,* | --place @space_rake:0,0 --place @twin_bees_shuttle:-100,0 -n 16384
settles,,,,,90,174,, | --place @space_rake:0,0 --place @space_rake:2,-40:flipy
puffer,8,-4,0,c/2 orthogonal,,37,, | -p 3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!
END

# Soups get the lifespan of -s, and a limit just short of it leaves them unknown.
for soup in @soup:k_test{1..3} '--random 40x40 --seed 1' '--random 32x32 --seed 1 --torus 32x32'; do
    read -ra words <<<"$soup"
    lifespan=$(life "${words[@]}" -s --stats=generation | tail -n 1 | cut -d , -f 1)
    same "the lifespan of $soup" "$(life "${words[@]}" -i | tail -n 1 | cut -d , -f 6)" "$lifespan"
    says 3 'not identified' life "${words[@]}" -i -n $((lifespan - 1))
done

# Two wickstretchers side by side, far apart.
life -p "bo\$b2o\$3o!" -r B2a/S0134567 -o stretcher.rle
prints "$header\npuffer,2,2,0,c orthogonal,,12,," \
    life -i --place stretcher.rle:0,0 --place stretcher.rle:0,300 -r B2a/S0134567 -n 512
# A ship of many pieces leaves an oscillator behind: the space between them is no trail.
life --place @space_rake:0,0 --place @space_rake:1,-100:flipy -n 300 -o ship.rle
prints "$header\nsettles,,,,,0,278,," \
    life -i --place ship.rle:0,0 --place @twin_bees_shuttle:-200,300 -n 65536
# A stream that hangs together, and keeps its shape only by moving, is no puffer's trail.
says 3 'not identified' life -i -p "obo\$2bo!" -r B2ae45/S03 -n 64
says 3 'not identified in 50 generations; -n looks further' life -i @acorn -n 50
says 3 'and grown very large' life -i -p 2o\$obo! -r B1/S012345678
# The row of an unknown pattern is kept, and later sources go on.
says 3 acorn: life -i -n 50 @acorn @block --with-source -o out.csv
same out.csv "$(cut -d , -f 1,2 out.csv | paste -s -d ' ')" \
    'source,kind acorn,unknown block,still-life'
prints '{"kind":"dies","period":null,"dx":null,"dy":null,"speed":null,"lifespan":30,"population":0,"apgcode":null,"name":null}' \
    life -i --json <(life -n 100 @diehard)

# 4^20 blinkers, which only a quadtree can hold.
{
    printf '[M2]\n$$$..***$\n'
    for node in {1..20}; do echo "$((node + 3)) $node $node $node $node"; done
} >blinkers.mc
prints "$header\noscillator,2,0,0,,,3298534883328,," life -i blinkers.mc --max-memory 64M
refuses 3 memory life -f apgcode blinkers.mc --max-memory 64M

# A large pattern is searched for a period ahead of the other tests, which still get their turn.
head -n 8 blinkers.mc >field.mc
for engine in auto tiles hash; do
    prints "$header\noscillator,690,0,0,,,12338,," life -i --engine $engine \
        --place field.mc:0,0 --place @twin_bees_shuttle:-300,0 --place @pentadecathlon:-300,100
done
prints "$header\nsettles,,,,,130,12288,," life -i --place field.mc:0,0 --place @diehard:-300,0
prints "$header\ngun,30,0,0,,,12324,," life -i --place field.mc:0,0 --place @glider_gun:600,600

refuses 2 'nothing to chart' life -i @glider -o out.svg
refuses 2 'leave out -e' life -i @glider -e 2
refuses 2 'one report' life -i @glider --stats

prints 'xq4_153\nxp2_7\nxs4_33' life -f apgcode @glider @blinker @block
prints xs0_0 life -f apgcode @diehard -n 130
refuses 1 'no apgcode' life -f apgcode @glider_gun
refuses 1 'edges of its grid' life -f apgcode @glider -r 'B3/S23:K10*,10'
refuses 3 'no apgcode' life -f apgcode -p 2o\$obo! -r B1/S012345678
