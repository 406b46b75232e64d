#!/bin/bash
# Animations, video and SVG, decoded by other programs and compared with the same frames as PNG.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

hash ffmpeg ffprobe 2>/dev/null || exit 77

# Prints a line for each pixel of each frame; a transparent one is "none".
pixels() {
    ffmpeg -nostdin -v error -i "file:$1" -sws_flags accurate_rnd+full_chroma_int -fps_mode passthrough \
        -f rawvideo -pix_fmt rgba - | od -An -v -tu1 -w4 |
        awk '{ print $4 == 0 ? "none" : $1 " " $2 " " $3 }'
}

# facts FILE FIELDS
facts() {
    ffprobe -v error -count_frames -show_entries "stream=$2" -of csv=p=0 "file:$1"
}

# same_pixels WHAT FRAMES FILE PNG
same_pixels() {
    pixels "$3" >decoded
    pixels "$4" | cmp -s - decoded || complain "the pixels of $3 with $1"
    same "the length of $3 with $1" "$(wc -l <decoded)" $(($2 * 61 * 45))
}

scene=(glider.rle --size 61x45)
while read -r -a look; do
    life "${scene[@]}" "${look[@]}" -n 5 -o %d.png
    life "${scene[@]}" "${look[@]}" -n 5 -o all.gif
    same_pixels "${look[*]}" 6 all.gif %d.png
    hash rsvg-convert 2>/dev/null || continue
    life "${scene[@]}" "${look[@]}" -n 5 -o %d.svg
    rsvg-convert 5.svg -o drawn.png
    same_pixels "${look[*]}" 1 drawn.png 5.png
done <<'END'
--theme mono
--theme age --grid
--theme trail --bg none
--theme change --scale 1/2
--grid --scale 13 --view follow
END

life "${scene[@]}" -n 2 -o each/%d.gif
prints 61,45,1 facts each/2.gif width,height,nb_read_frames
life "${scene[@]}" -n 5 -o odd.y4m --fps 12.5
prints 61,45,25/2,6 facts odd.y4m width,height,r_frame_rate,nb_read_frames
life "${scene[@]}" -n 5 -o odd.webm
prints vp9,61,45,yuv420p,6 facts odd.webm codec_name,width,height,pix_fmt,nb_read_frames
life glider.rle --size 64x48 -n 5 -f mp4 | cat >piped.mp4
prints h264,64,48,yuv420p,6 facts piped.mp4 codec_name,width,height,pix_fmt,nb_read_frames

for name in -y.mp4 'pipe:1.mp4' "a b; \$c.webm"; do
    prints '' life glider.rle --size 64x48 -n 3 -o "$name"
    prints tv,smpte170m,iec61966-2-1,bt709,30/1,4 \
        facts "$name" color_range,color_space,color_transfer,color_primaries,r_frame_rate,nb_read_frames
done

for format in mp4 webm; do
    prints '' life glider.rle --size 16384x16 -o "widest.$format"
    prints 16384,16 facts "widest.$format" width,height
done

# A wrong matrix or range would be off by ten or more.
for format in y4m mp4 webm; do
    life -p 'o!' --view 5,5,1,1 --size 16x16 --bg '#20c060' -o "flat.$format"
    same "pixels of the right colour in $format" "$(pixels "flat.$format" |
        awk '($1 - 32) ^ 2 + ($2 - 192) ^ 2 + ($3 - 96) ^ 2 <= 16' | wc -l)" 256
done
