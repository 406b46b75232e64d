#!/bin/bash
# Common mistakes with rules, sources and flags get a message that names the cause.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

cp block.rle @at.rle
while IFS='|' read -r expected text arguments; do
    read -r -a words <<<"$arguments"
    refuses "$expected" "$text" life "${words[@]}"
done <<'END'
1|several rules|-r B3/S23,B36/S23
1|several rules|-r life;highlife;seeds
1|several rules|-r B3/S23B36/S23
1|needs a colon|-r b3s23T64
1|needs a colon|-r B3/S23/T64,64
1|needs a colon|-r LifeK8*,8
1|before the grid|-r :T64,64
1|write it as B3/S23|-r B3,S23
1|write it as B3/S23|-r B3/S2,3
1|write it as B3/S23|-r B3\S23
1|write it as B3/S23|-r B3/S23/
1|write it as B36/S23|-r rule=b36/s23
1|write it like B3/S23|-r 23,3
1|one B and one S|-r B3/B23
1|nearest name is highlife|-r hilife
1|nearest name is highlife|-r high-life
1|like :T64,48|-r B3/S23:T64x64
1|others need a file|@snark
1|others need a file|@x
1|names no cells|@yl144_1_16_afb5f3db909e60548f086e22ee3353ac
1|names no cells|@ov_s300
1|names no cells|@zz_LINEAR
1|names no cells|@PATHOLOGICAL
1|lower case|@XQ4_153
1|underscore|@xq4
1|needs a seed|@soup
1|--random WxH|@random
1|as ./@at.rle|@at.rle
1|as ./@at.rle|--place @at.rle:0,0
1|needs no @|@block.rle
1|needs an @|xq4_153
1|needs -p|bo$2bo$3o!
1|needs -r|B36/S23
1|needs -n|100
1|does not download|file:///a.rle
1|quoted ~|~/a.rle
1|en dash|–n
2|the nearest is --center|--centre
2|the nearest is --generations|--genrations=5
2|the nearest is --until-stable|--until_stable
2|the nearest is --rule|--Rule B3/S23
2|--steps; see life --help|--steps 5
1|two hyphens: --rule|-rule B3/S23
2|two hyphens: --stats|-stats
2|only a long option takes "="|-i=all
2|two hyphens: --size|-size 8x8
2|-n takes its value without =|-n=5
2|-n needs a value before -o|-n -o x.rle
2|--torus needs a value before --stats|--torus --stats
2|whole number|-n 1.2345e3
2|whole number|-n 1.000
2|whole number|-n 1.e3
2|whole number|-n 2.0^3
2|at most 2^62|-n 4.611686018427387905e18
2|at most 2^62|-n 9.9999999999999999999999e99
2|720p|--size 721p
2|expected WxH|--torus 720p
2|90, 180, 270|--rotate -45
2|a name such as|--fg #ff00
2|a name such as|--bg #red
END
says 2 'the long one is --format' life block.rle -format rle

while IFS='|' read -r text start; do
    printf %b "$start" '\0\1\2' >file
    refuses 1 "$text" life file
    refuses 1 "$text" life --each <file
done <<'END'
zip archive|PK\03\04
Office file|\xD0\xCF\x11\xE0
rich text|{\\rtf1
7-Zip|7z\xBC\xAF
RAR|Rar!\x1A
xz -dc|\xFD7zXZ
bzip2 -dc|BZh91AY&SY
zstd -dc|\x28\xB5\x2F\xFD
JPEG|\xFF\xD8\xFF\xE0
PDF|%PDF-1.7\n
web page|\n<!DOCTYPE html>
END
life block.rle -o block.gif
refuses 1 'GIF picture' life block.gif
life block.rle -o block.svg
refuses 1 SVG life block.svg
