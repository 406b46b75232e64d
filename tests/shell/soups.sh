#!/bin/bash
# --soups and --merge.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

life --soups 1000 --seed k_test -j 1 -o whole.csv
whole=$(<whole.csv)
prints "$whole" life --soups 1000 --seed k_test -j 3
same 'one soup' "$(life --soups 1 --first 7 --seed k_test | cut -d , -f 1-3)" \
    "$(life @soup:k_test7 -s --census | cut -d , -f 2-)"
prints 'apgcode,name,count,sample\nunsettled,,3,x0' life --soups 3 --seed x -r B2/S
prints 'apgcode,name,count,sample' life --soups 0 --seed x

# A block-laying switch engine has Catagolue's code. Its trail is not counted, however long it is.
life --soups 1 --first 95146 --seed k_test -o grows.csv
same 'a soup that grows' "$(grep -v '^x' grows.csv | tail -n +2)" \
    'yl144_1_16_afb5f3db909e60548f086e22ee3353ac,,1,k_test95146'
same 'its other objects' "$(grep -c '^xs4_33,block,3,\|^xs8_3pm,shillelagh,1,' grows.csv)" 2
prints "$(<grows.csv)" life --soups 1 --first 95146 --seed k_test -n 20000
prints "$(<grows.csv)" life --merge grows.csv
sed 's/^yl144_1_16_/yl144_/' grows.csv >misnamed.csv
refuses 1 'is not an apgcode' life --merge misnamed.csv
prints 'apgcode,name,count,sample\nunsettled,,1,a24' life --soups 1 --first 24 --seed a -r B36/S23
says 0 'hardly any soup settles' life --soups 100 --seed x -r B2/S -j 1
prints 'apgcode,name,count,sample\nunsettled,,100,x0' life -q --soups 100 --seed x -r B2/S

# The manual's recipe.
if command -v parallel >/dev/null; then
    recipe=$(sed -n '/^seq /,/--merge/p' "$top/man/life.1")
    same 'the recipe' "$(HOME=$PWD bash -c "$recipe" 2>/dev/null)" "$whole"
    symmetric='--soups 250 --symmetry D2_+1'
    same 'the recipe with a symmetry' \
        "$(HOME=$PWD bash -c "${recipe/--soups 250/$symmetric}" 2>/dev/null)" \
        "$(life --soups 1000 --seed k_test --symmetry D2_+1)"
fi

life --soups 400 --seed k_test -o a.csv
life --soups 600 --first 400 --seed k_test -o b.csv
life --merge b.csv -o b.jsonl.gz
prints "$whole" life --merge b.jsonl.gz a.csv
while IFS='|' read -r what script; do
    sed -E "$script" a.csv >saved.csv
    same "a report with $what" "$(life --merge saved.csv b.csv 2>&1)" "$whole"
done <<'END'
CRLF|s/$/\r/
a byte order mark|1s/^/\xef\xbb\xbf/
semicolons|s/,/;/g
tabs|s/,/\t/g
quotes|s/[^,]+/"&"/g
blanks|s/,/ , /g
a title and empty rows|1s/^/My search,,,\n\n/;3s/$/\n,,,/
other columns|s/^([^,]*),(.*)/x,\2,\U\1/;2,$s/[^,]*$/\L&/
END
life --merge a.csv --json | sed -e '1s/^/[/' -e 's/[{,]/&\n  /g' -e '$!s/$/,/' -e '$s/$/]/' >array.json
prints "$whole" life --merge array.json b.csv

for seed in '-a,"b' 'é\ '; do
    json=$(life --soups 5 --seed "$seed" --json)
    for format in csv json; do
        same "the seed $seed through $format" \
            "$(life --soups 5 --seed "$seed" -f "$format" | life --merge --json)" "$json"
    done
done

# A sample runs its own soup, and is no formula in CSV. The soup is the bits of a digest.
for seed in -x =x +x @x $'\tx' ./-x ././=x ./x; do
    life --soups 1 --seed "$seed" -o seed.csv
    life --soups 1 --seed "$seed" -o seed.json
    prints "$(<seed.csv)" life --merge seed.json
    same "the seed $seed, merged" "$(life --merge seed.csv --json)" "$(<seed.json)"
    in_csv=$(sed -n '2s/.*,//p' seed.csv)
    [[ $in_csv == ./* ]] || complain "the sample $in_csv has no guard"
    in_json=$(printf %b "$(sed -n '1s/.*"sample":"\(.*\)"}/\1/p' seed.json)")
    digest=$(printf %s0 "$seed" | sha256sum)
    cells=0
    for ((i = 0; i < 256; i++)); do
        cells=$((cells + (16#${digest:i/4:1} >> i % 4 & 1)))
    done
    for sample in "$in_csv" "$in_json"; do
        prints "population\n$cells" life "@soup:$sample" --stats=population
        same "the sample $sample" "$(life "@soup:$sample" -s --census | cut -d , -f 2-)" \
            "$(cut -d , -f 1-3 seed.csv)"
    done
done
printf '%s\n' '{"apgcode":"xs4_33","count":2,"sample":"\u00e9\ud83d\ude00"}' >escaped.json
prints 'apgcode,name,count,sample\nxs4_33,,2,é😀' life --merge escaped.json

# This soup stays active for longer than anyone would wait.
for threads in 1 3; do
    says 3 'after 0 soups; go on with --first 0' timeout 60 \
        life --soups 3 --seed a -r B34/S34:T100,100 -n 1e9 --time-limit 0.1 -j $threads
done

for signal in INT TERM HUP; do
    echo old >kept.json
    : >messages
    set -m
    life --soups 1e12 --first 7 --seed s -j 3 --progress -o kept.json >part.json 2>messages &
    set +m
    await grep -q 'soup [1-9]' messages
    kill -s $signal $!
    ends "a search after SIG$signal" $! $((128 + $(kill -l $signal)))
    prints old cat kept.json
    next=$(sed -n 's/^life: a signal ended .*; go on with --first //p' messages)
    prints "$(<part.json)" life --soups $((next - 7)) --first 7 --seed s --json
done

prints "$whole" life --soups 1000 --seed k_test -j 256 --max-memory 16M

life @block --census -o census.csv
refuses 1 'census.csv:2: expected a row of --soups' life --merge a.csv census.csv
refuses 1 'no report of --soups' life --merge glider.rle
sed '2s/,\([0-9]\)\([0-9]*\),/,\1.\2,/' a.csv >thousands.csv
refuses 1 'should be plain digits' life --merge thousands.csv
head -c 30 array.json >cut.json
refuses 1 'cut.json' life --merge cut.json
life --soups 0 --seed x -o nothing.json
refuses 1 'nothing.json: this report is empty' life --merge a.csv nothing.json
refuses 2 'no generations to chart' life --soups 1 -f svg
refuses 2 'takes no source' life --soups 1 glider.rle
refuses 2 '--first needs --soups' life --first 1 glider.rle
refuses 2 'larger than the grid' life --soups 1 --torus 8x8
for flag in --place=@block:0,0 --rotate=90 --flip=x --move=1,1 --center --crop=0,0,4,4; do
    refuses 2 '--soups takes none of' life --soups 1 "$flag"
    refuses 2 '--merge takes none of' life --merge a.csv "$flag"
done
