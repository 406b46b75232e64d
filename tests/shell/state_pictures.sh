#!/bin/bash
# Many states in each picture format, read back by ffmpeg where the format needs decoding.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

printf 'x = 3, y = 1, rule = 345/2/4\nABC!\n' >ages.rle
printf "x = 2, y = 2, rule = /2/3\n2A\$2B!\n" >ship.rle

# colors ARGUMENT...: those in the picture, the background first.
colors() {
    life "$@" -f svg | grep -o '#[0-9a-f]\{6\}' | paste -s -d ' '
}

same 'SVG' "$(colors ages.rle)" '#303030 #ff0000 #ff8000 #ffff00'
same 'no background' "$(colors ages.rle --bg none --fg blue)" '#0000ff #ff8000 #ffff00'
same 'a theme shows no past' "$(colors ship.rle -n 9 --theme trail)" "$(colors ship.rle --theme trail)"
same 'far out' "$(colors ages.rle -z 1/1000000 --margin 1000000 --bg black)" '#000000 #502800'

same 'terminal' "$(NO_COLOR='' TERM=xterm life ages.rle -f term --margin 0 |
    grep -o '38;2;[0-9;]*' | paste -s -d ' ')" '38;2;255;0;0 38;2;255;128;0 38;2;255;255;0'
same 'NO_COLOR' "$(NO_COLOR=1 life ages.rle -f term --margin 0)" '▀▀▀ '

same 'a ship is followed across the seam' \
    "$(life ship.rle --torus 20x20 -n 30 -e 1 --view follow -z 2 -o 'ship/%d.png'
        cksum ship/*.png | cut -d ' ' -f 1 | sort -u | wc -l) $(find ship -type f | wc -l)" '1 31'

soup=(--random 90x70 --seed 1 -n 12 -e 1 --view '-60,-48,120,96')
for scale in 2 1/3 1/200; do
    look=("${soup[@]}" -r 345/2/4 -z "$scale" -f png)
    same "engines at $scale" "$(life "${look[@]}" --engine hash | cksum)" \
        "$(life "${look[@]}" --engine dense -j 3 | cksum)"
done

hash ffmpeg 2>/dev/null || exit 0

# pixels FORMAT ARGUMENT...: a checksum of the decoded frames.
pixels() {
    ffmpeg -nostdin -v error "${@:2}" -fps_mode passthrough -pix_fmt "$1" -f rawvideo - | cksum
}

for rule in /2/3 345/2/256; do
    for scale in 4 1/3; do
        look=("${soup[@]}" -r "$rule" -z "$scale" --grid)
        life "${look[@]}" -o 'frames/%d.png'
        life "${look[@]}" -o soup.gif
        same "GIF of $rule at $scale" "$(pixels rgb24 -i soup.gif)" "$(pixels rgb24 -i 'frames/%d.png')"
    done
done

# The luma of red, orange and yellow in BT.601.
same 'video' "$(life ages.rle --margin 0 -z 1 -f y4m | sed -n 3p | od -An -tu1 -N3 | xargs)" '81 146 210'
