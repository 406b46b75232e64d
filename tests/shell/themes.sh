#!/bin/bash
# Themes and the following camera: pictures that must be equal, and pictures that must not.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

picture() {
    life "$@" -f png | cksum
}

differ() {
    [ "$2" != "$3" ] || complain "$1: the pictures are the same"
}

# colors ARGUMENT...: those in the picture, the background first.
colors() {
    life "$@" -f svg | grep -o '#[0-9a-f]\{6\}' | paste -s -d ' '
}

soup=(--random 150x90 --seed 1)
for theme in change age trail; do
    for scale in 2 1/3; do
        look=(--theme "$theme" -z "$scale" --view '-90,-60,170,110')
        life -n 100 -e 1 "${soup[@]}" "${look[@]}" -o 'all/%d.png'
        life -n 100 -e 10 "${soup[@]}" "${look[@]}" -o 'some/%d.png'
        same "${look[*]} -e 10" "$(cksum <some/7.png)" "$(cksum <all/70.png)"
        for engine in tiles dense hash; do
            same "${look[*]} $engine" "$(picture -n 100 "${soup[@]}" "${look[@]}" --engine $engine)" \
                "$(cksum <all/100.png)"
        done
    done
    same "$theme on threads" "$(picture -n 20 -e 1 "${soup[@]}" --theme $theme --threads 3)" \
        "$(picture -n 20 -e 1 "${soup[@]}" --theme $theme --threads 1)"
done

same 'nothing has changed at the start' "$(colors blinker.rle --theme change)" '#0b0e1a #4a94f0'
same 'a blinker' "$(colors -n 1 blinker.rle --theme change)" '#0b0e1a #4a94f0 #7d2f3a #ffe680'
same 'newborn at the start' "$(colors block.rle --theme age)" '#0b0e1a #fff6c2'
same 'old' "$(colors -n 1e12 block.rle --theme age)" '#0b0e1a #2f5fe0'
same 'too vast for a history' "$(colors -n 1e12 glider_gun.rle -z 1/300000000 --theme age)" \
    "$(colors -n 1e12 glider_gun.rle -z 1/300000000 --theme dark --fg 2f5fe0)"
same 'short colours' "$(colors block.rle --fg '#F80' --bg 123)" '#112233 #ff8800'
same 'named colours' "$(colors block.rle --fg Orange --bg navy)" '#000080 #ffa500'
same 'own colours' "$(colors block.rle --fg '#FF8800' --bg 102030)" '#102030 #ff8800'
same 'a ground like the cells' "$(colors block.rle --bg 000000)" '#000000 #ffffff'
same 'a ground like light cells' "$(colors block.rle --theme dark --bg ffffff)" '#ffffff #000000'
same 'cells like the ground' "$(colors block.rle --fg ffffff)" '#000000 #ffffff'
same 'a ground unlike the cells' "$(colors block.rle --bg ff0000)" '#ff0000 #000000'
same 'both chosen alike' "$(colors block.rle --fg 111111 --bg 000000)" '#000000 #111111'
same 'no background' "$(colors block.rle --bg none)" '#000000'
same 'no room for lines' "$(picture block.rle -z 3 --grid)" "$(picture block.rle -z 3)"

# A ship looks the same a whole number of periods on, though the run ends in another phase.
for ship in glider:4 lwss:4 copperhead:10 sir_robin:6; do
    period=${ship#*:}
    for look in '-z 7 --grid --theme trail' '-z 1 --theme age' '-z 1/2 --theme change' '--size 99x64'; do
        read -r -a flags <<<"$look"
        life -n 131 -e 1 "$top/data/${ship%:*}.rle" --view follow "${flags[@]}" -o 'ship/%d.png'
        same "$ship $look" "$(cksum <ship/130.png)" "$(cksum <"ship/$((130 - 6 * period)).png")"
        differ "$ship $look" "$(cksum <ship/130.png)" "$(cksum <ship/129.png)"
    done
done

for every in 1 7 50; do
    for grid in 32x24 41x37; do
        follow=(-n 350 -e "$every" glider.rle --view follow -z 4 --grid --theme trail)
        same "over the seams of $grid, -e $every" "$(picture "${follow[@]}" --torus $grid)" \
            "$(picture "${follow[@]}")"
    done
done
same 'a last picture on the seam' "$(picture -n 62 glider.rle --view follow --torus 32x32)" \
    "$(picture -n 62 glider.rle --view follow)"
same 'a full torus' "$(picture -n 9 -e 1 "${soup[@]}" --torus 150x90 --view follow)" \
    "$(picture -n 9 -e 1 "${soup[@]}" --torus 150x90)"
same 'an oscillator' "$(picture -n 5 -e 1 blinker.rle --view follow -z 2)" \
    "$(picture -n 5 -e 1 blinker.rle -z 2)"
same 'nothing alive' "$(picture -n 2 -e 1 -p 'b!' --view follow)" "$(picture -n 2 -e 1 -p 'b!')"
life -n 2^61 -e 2^60 glider.rle --view follow -o 'far/%d.png'
same 'a long way' "$(cksum <far/2.png)" "$(cksum <far/0.png)"

refuses 2 'mono, dark, change, age, trail' life block.rle --theme neon -f png
refuses 2 '#rrggbb' life block.rle --fg none -f png
refuses 2 '#rrggbb' life block.rle --bg '#12345' -f png
refuses 2 'fit, follow or X,Y,W,H' life block.rle --view chase -f png
