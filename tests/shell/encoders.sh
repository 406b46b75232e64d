#!/bin/bash
# The picture formats, as far as no other program is needed to read them.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"
unset NO_COLOR
export TERM=xterm

glider=(-p "bo\$2bo\$3o!" --view '0,0,3,3')
prints ' ▀▄\n▀▀▀' life "${glider[@]}" --size 3x3 -f term
prints ' ▀▄ \n▀▀▀ \n\n▄ ▄ \n ▀▀ ' life "${glider[@]}" -n 1 -e 1 -f term
prints ' ▀▄ \n▀▀▀ ' env NO_COLOR=1 life "${glider[@]}" -f term --theme age
prints ' ▀▄ \n▀▀▀ ' env TERM=dumb life "${glider[@]}" -f term --theme age
prints '' env TERM=dumb life "${glider[@]}" -f term --theme age -o coloured
grep -q $'\e' coloured || complain 'TERM has no say in a file'
prints '\e[38;2;255;0;0m\e[48;2;0;0;255m▀ \e[39m\e[49m' \
    life -p 'o!' --view 0,0,2,2 -f term --fg '#ff0000' --bg '#0000ff'
prints '\e[38;2;255;0;0m▄ \e[39m' life -p 'o!' --view 0,-1,2,2 -f term --fg '#ff0000' --bg none

printf '#N <b>caf\xe9 & \e[2J\nx = 1, y = 1\no!\n' >named.rle
prints '<title>&#60;b&#62;café &#38; \\x1b[2J</title>' eval 'life named.rle -f svg | grep title'

refuses 3 '65535 pixels a side' life glider.rle --size 65536x2 -o wide.gif
# The runs are endless, so these checks end only if the refusal comes before the run.
for limit in mp4:16384 webm:65536; do
    format=${limit%:*} side=${limit#*:}
    for arguments in "--size $((side + 2))x2" "--view 0,0,1,$((side + 1)) -z 1" '-z 16000' \
        '-z 16000 --view follow'; do
        read -r -a words <<<"$arguments"
        refuses 3 "$side pixels a side" timeout 60 life glider.rle -n 1e15 "${words[@]}" -o "wide.$format"
    done
done
refuses 2 'at most 50' life glider.rle --fps 60 -o fast.gif
refuses 2 'even sides' life glider.rle --size 33x32 -o odd.mp4
refuses 2 'leave out .gz' life glider.rle -o twice.webm.gz
refuses 2 'both-%n.gif' life glider.rle block.rle -o both.gif
refuses 2 'frames-%04d.svg' life glider.rle -n 2 -e 1 -o frames.svg
refuses 2 'needs a terminal' life glider.rle --play

# 300 MB of frames pass through a few megabytes.
for format in gif y4m; do
    prints '' life blinker.rle -n 500 --size 640x640 --max-memory 16M -f "$format" -o /dev/null
done

# An ffmpeg that is missing, or fails sooner or later, leaves the old file as it was.
mkdir out mock
echo old >out/kept.mp4
with_mock=(env "PATH=$PWD/mock:$PATH" life glider.rle -n 20 -o out/kept.mp4)
mock() {
    printf '#!/bin/sh\nprintf half\n%s\n' "$1" >mock/ffmpeg
    chmod +x mock/ffmpeg
}
refuses 1 'not on the PATH' env "PATH=$scratch/bin" life glider.rle -o out/kept.mp4
for ending in 'exit 0' 'exit 7' 'cat >/dev/null; exit 7' "cat >/dev/null; kill -9 \$\$"; do
    mock "$ending"
    refuses 1 'out/kept.mp4: ffmpeg failed' "${with_mock[@]}"
done
printf '#!/bin/sh\ncat >/dev/null\n' >mock/ffmpeg
refuses 1 'out/kept.mp4: ffmpeg failed to write anything' "${with_mock[@]}"
for reading in : 'cat >/dev/null'; do
    mock "$reading; echo \$\$ >pid; exec sleep 60"
    rm -f pid
    interrupted TERM '[ -s pid ]' "${with_mock[@]}"
    kill -0 "$(<pid)" 2>/dev/null && complain "ffmpeg outlived life after $reading"
done
prints old cat out/kept.mp4
holds out kept.mp4
