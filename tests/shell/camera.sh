#!/bin/bash
# --view core, --view auto and --key.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# extent ARGUMENT...: the size of the view in cells, rounded up to even numbers.
extent() {
    life "$@" -z 1 --margin 0 -f y4m | sed -n '1s/.* W\([0-9]*\) H\([0-9]*\) .*/\1x\2/p'
}

# The acorn's ash is 168 by 215 cells without its 13 gliders.
same 'the core of the acorn' "$(extent @acorn -n 5206 -e 5206 --view core)" 168x216
same 'a gun has no stream' "$(extent @glider_gun -n 3000 -e 30 --view core)" 36x10
for ship in glider lwss hwss copperhead loafer schick_engine sir_robin spider weekender; do
    same "$ship is its own core" "$(extent "@$ship" -n 60 --view core)" "$(extent "@$ship" -n 60)"
done
same 'a glider that approaches' \
    "$(extent --place @block:50,50 --place @glider:0,0 --view core)" 52x52
same 'a glider that leaves' "$(extent --place @block:0,0 --place @glider:50,50 --view core)" 2x2
same 'gliders that will meet' \
    "$(extent --place @block:0,0 --place @glider:50,50 --place @glider:99,50:flipx --view core)" \
    102x54
same 'nothing escapes a torus' "$(extent @acorn -n 500 --torus 90x80 --view core)" 90x80
same 'nothing alive' "$(extent -p 'b!' -n 2 --view core)" "$(extent -p 'b!' -n 2)"

# frame GENERATION VIEW ARGUMENT...: the picture that a single key makes.
frame() {
    life @acorn --key "0:$1:$2" --size 96x54 "${@:3}" -f png | cksum
}

window=-40,-30,96,54
for theme in mono trail; do
    life @acorn --key 0.2:0:fit --key "1:200:$window" --key "1.5:200:$window" --key 2:900:core \
        --key 2:900:core --fps 10 --size 96x54 --theme $theme -o "$theme/%d-%g.png"
    same 'a frame for each tenth of a second' "$(find $theme -type f | wc -l)" 21
    for index in 0 1 2; do
        same "$theme: frame $index waits" "$(cksum <$theme/$index-0.png)" \
            "$(frame 0 fit --theme $theme)"
    done
    for index in 10 12 15; do
        same "$theme: frame $index holds" "$(cksum <$theme/$index-200.png)" \
            "$(frame 200 $window --theme $theme)"
    done
    same "$theme: the last key" "$(cksum <$theme/20-900.png)" "$(frame 900 core --theme $theme)"
done
[ "$(frame 900 core)" != "$(frame 900 fit)" ] || complain 'a key of the core shows the gliders'

for film in '-n 300 --view auto' '--key 0:0:fit --key 2:600:core'; do
    read -ra flags <<<"$film --theme trail --size 96x54 -f y4m"
    same "$film on any engine and threads" "$(life @acorn "${flags[@]}" -j 1 | cksum)" \
        "$(life @acorn "${flags[@]}" -j 3 --engine hash | cksum)"
done
life @acorn -n 2e4 --view auto --size 16x16 --max-memory 8M -f y4m >/dev/null
life @diehard -n 200 --view auto --size 16x16 -f y4m >/dev/null
says 3 'time limit' life @block --key 86400:0:fit --fps 1000 --time-limit 0.1 -o held.y4m \
    --size 2x2

film=(life @acorn -o out.gif)
refuses 2 '--key 1:9:fit: its time is before that of --key 2:5:fit' \
    "${film[@]}" --key 2:5:fit --key 1:9:fit
refuses 2 '--key 3:4:fit: its generation is before' "${film[@]}" --key 2:5:fit --key 3:4:fit
refuses 2 '--key 2.01:5:core: it falls on the same frame' \
    "${film[@]}" --key 2:5:fit --key 2.01:5:core
for key in '' 1 1:2 1:2: :2:fit -1:2:fit 1e9:2:fit nan:2:fit 1:-2:fit 1:2.5:fit 1:2:auto \
    1:2:0,0,0,5 1:2:0,0,5 1:2:fit:3; do
    refuses 2 "--key $key: " "${film[@]}" --key "$key"
done
life @acorn -n 50 -o later.rle
refuses 2 'generation 50, already past --key 0:0:fit' life later.rle --key 0:0:fit -o out.gif
for rival in '-n 5' '--to 5' '-e 5' -s '--view fit' '--scale 2' '--checkpoint saved.rle'; do
    read -ra flags <<<"$rival"
    refuses 2 "leave out ${flags[0]}" "${film[@]}" --key 1:5:fit "${flags[@]}"
done
same 'no blur in a terminal' "$(life @glider --key 0:0:-1,-1,6,6 --size 12x12 -f term)" \
    "$(life @glider --view -1,-1,6,6 -z 2 -f term)"
refuses 2 '--key makes pictures' life @acorn --key 1:5:fit
refuses 2 '--key makes pictures' life @acorn --key 1:5:fit --stats
refuses 2 'number the files by %d' life @acorn --key 1:5:fit -o %g.png
refuses 2 'chooses the scale' "${film[@]}" -n 9 --view auto -z 2
