#!/bin/bash
# Output that fails, and destinations that are not plain new files.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

soup=(--random 400x400 --seed 1)
mkdir out
echo old >out/kept.rle

refuses 1 'missing/a.rle: No such file' life glider.rle -o missing/a.rle
refuses 1 'Is a directory' life glider.rle -o out
refuses 1 'Not a directory' life glider.rle -o glider.rle/%d.rle
refuses 1 'pattern:1:' life -p 'hello world' -o out/kept.rle
refuses 3 '.mc' life glider_gun.rle -n 1e12 -o out/kept.rle
# It fails after the first frame has been written.
refuses 3 '.mc' life glider_gun.rle -n 1e12 -e 1e12 -o out/kept.rle
(
    ulimit -f 8
    refuses 1 'out/kept.rle: File too large' life "${soup[@]}" -o out/kept.rle
    refuses 1 'File too large' life "${soup[@]}" -o out/new.rle.gz
    refuses 1 'File too large' life block.rle "${soup[@]}" block.rle -o out/kept.rle
)
prints old cat out/kept.rle
holds out kept.rle

# A job that fails takes its frames out of a shared file, and leaves those of the others.
for name in mixed.txt mixed.txt.gz; do
    says 3 glider_gun.rle life glider_gun.rle -p 3o! glider_gun.rle block.rle -n 1e12 -e 1e12 -o $name
    prints 'OOO\n\nOOO\n\nOO\nOO\n\nOO\nOO' gzip -dcf $name
done

if [ -c /dev/full ]; then
    refuses 1 'No space left' life glider.rle block.rle -o /dev/full
    refuses 1 'standard output: No space left' sh -c 'life glider.rle --stats >/dev/full'
    refuses 1 'No space left' sh -c 'life --help >/dev/full'
fi
refuses 1 'standard output' sh -c 'life glider.rle >&-'
prints '' sh -c 'life block.rle -n 2 -e 1 -v --progress -o quiet.txt 2>&-'
prints 'OO\nOO\n\nOO\nOO\n\nOO\nOO' cat quiet.txt

attempt eval 'life glider.rle -n 1e15 -e 1 --stats | head -n 1'
same 'the end at a closed pipe' "$status:$messages" 141:

cp glider.rle self.rle
chmod 640 self.rle
prints '' life self.rle -n 4 -o self.rle
prints "$(life glider.rle -n 4)" cat self.rle
prints 640 stat -c %a self.rle
(umask 027 && life glider.rle -o masked.rle)
prints 640 stat -c %a masked.rle
chmod 440 self.rle
[ -w self.rle ] || refuses 1 'Permission denied' life block.rle -o self.rle

mkdir links
ln -s ../out/kept.rle links/first.txt
ln -s first.txt links/second.txt
ln -s ../out/made.rle links/dangling.txt
ln -s loop.txt links/loop.txt
prints '' life block.rle -o links/second.txt
prints '' life -p o! -o links/dangling.txt
prints 'OO\nOO\nO' cat out/kept.rle out/made.rle
refuses 1 'symbolic links' life block.rle -o links/loop.txt
prints '' find links -type f

mkfifo fifo
life block.rle -f text -o fifo &
prints 'OO\nOO' timeout 60 cat fifo
ends 'a run into a FIFO' $! 0
prints '' test -p fifo

echo first >log
life -p o! -f text -o /dev/stdout >>log
prints 'first\nO' cat log

# What Golly would misread is written all the same, with one warning.
says 0 'warning: Golly misreads' life glider.rle --move 3e9,0 -n 2 -e 1
same 'the warnings for three frames' "$(wc -l <<<"$messages")" 1
says 0 'warning: Golly cannot open' life glider.rle -r B017/S1 -f mc
prints '' life glider.rle -r B017/S1 -q -o flashing.mc
