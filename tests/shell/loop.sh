#!/bin/bash
# --loop, and the velocity of --view follow, judged by decoded pixels.
# shellcheck disable=SC2016 source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

hash ffmpeg 2>/dev/null || exit 77

# frames ARGUMENTS...: prints a checksum of the pixels of each frame of the GIF.
frames() {
    life "$@" -o frames.gif
    ffmpeg -nostdin -v error -i frames.gif -fps_mode passthrough -pix_fmt rgba -f framemd5 - |
        awk '!/^#/ { print $NF }'
}

# closes PERIOD VIEW ARGUMENTS...: the loop has PERIOD frames. They are those of a plain run through
# VIEW once its start is forgotten, in which frame PERIOD equals frame 0.
closes() {
    local period=$1 view=$2 loop run
    shift 2
    loop=$(frames "$@" --loop)
    run=$(frames "$@" --view "$view" -n $(((160 / period + 2) * period)) | tail -n $((period + 1)))
    same "the loop of $*" "$loop"$'\n'"${loop%%$'\n'*}" "$run"
}

for theme in mono change age trail; do
    closes 7 follow @loafer -z 5 --grid --theme $theme
    closes 3 fit @pulsar -z 4 --grid --theme $theme
done
closes 1 fit block.rle -z 2 --theme age
closes 4 follow -p 'bo$2bo$3o!' -z 6 --grid --theme trail
closes 4 follow -p '3o$o$bo!' -z 6 --grid --theme trail
closes 10 follow @copperhead --size 101x75 --grid --theme trail
closes 10 follow @copperhead -z 1/2 --theme change
for size in 140x140 45x45 20x20; do
    closes 6 follow @sir_robin --size $size --theme trail
done
closes 4 follow glider.rle -z 4 --grid --theme trail --torus 32x24
closes 4 follow glider.rle -z 4 --theme trail -r B3/S23:T0,24
closes 48 fit glider.rle -z 4 --theme trail --torus 12x12 --view fit
closes 48 -2,-2,5,5 glider.rle -z 4 --theme age --torus 12x12 --view -2,-2,5,5
closes 30 -5,-5,50,30 glider_gun.rle -z 2 --theme trail --view -5,-5,50,30
ship=(-p 'AB$AB!' -r /2/3 --torus 10x10 -z 2)
closes 10 fit "${ship[@]}" --view fit

# This ship fills its torus, where --view follow would rest. Generations 0, 5, 10 and 15 are its
# phases in order, and look like 0 to 3 only if the loop closes.
full=(glider.rle --torus 5x5 -z 8 --grid --theme trail --loop)
same 'a full torus' "$(frames "${full[@]}" -e 5)" "$(frames "${full[@]}")"

same '-n keeps its last frame' "$(frames @loafer -z 1 -n 7 --view follow | wc -l)" 8
same '-s starts the loop' "$(frames -p '2o$o!' -z 2 -s --loop | wc -l)" 1
life @loafer --loop -z 1 --theme trail -n 5 -o 'later/%g.png'
holds later '10.png 11.png 5.png 6.png 7.png 8.png 9.png'
life @loafer --loop -z 1 -e 2 -o 'even/%g.png'
holds even '0.png 10.png 12.png 2.png 4.png 6.png 8.png'

# At 7 pixels a cell, the grid slides under the loafer by a pixel a generation: to the right, as the
# ship moves left. This prints the first grid line in the second row of pixels of each frame.
grid_lines() {
    life @loafer -z 7 --grid "$@" -o grid.gif
    ffmpeg -nostdin -v error -i grid.gif -fps_mode passthrough -vf format=gray,crop=7:1:0:1 \
        -f rawvideo - | od -An -v -tu1 -w7 |
        awk '{ for (x = 1; x <= NF; x++) if ($x != 255) printf "%d", x - 1 }'
}
same 'the grid of a loop' "$(grid_lines --loop)" 0123456
same 'the grid in less than a period' "$(grid_lines -n 6 --view follow)" 0123456
same 'the grid in two frames' "$(grid_lines -n 3 -e 3 --view follow)" 03

refuses 1 'settles at generation 5206' life @acorn --loop -o no.gif
refuses 1 'do not repeat together' life @acorn -s --loop -o no.gif
refuses 1 'dies at generation 1' life -p 'o!' --loop -o no.gif
refuses 1 'shows none by generation' life -p '2o$o!' -r B1/S012345678 --loop -o no.gif
refuses 1 'a gun has a period only in a fixed view' life glider_gun.rle --loop -o no.gif
refuses 1 'a spaceship has no period' life glider.rle --loop --view 0,0,9,9 -o no.gif
refuses 2 'makes an animation' life glider.rle --loop
refuses 2 'makes an animation' life glider.rle --loop --stats
refuses 2 'leave out --key' life glider.rle --loop --key 0:0:fit --key 1:4:fit -o no.gif
refuses 2 'leave out --checkpoint' life glider.rle --loop --checkpoint saved.rle -o no.gif
[ ! -e no.gif ] || complain 'a refused loop left a file'
