#!/bin/bash
# --rules, --density and --seeds; --with, --no-header and %i; --merge of labelled reports.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

run=(--random 12x12 --torus 16x16 -n 4 -e 2 --stats)

expected=$(
    index=0
    for rule in B3/S23 B36/S23 2/2/4; do
        for density in 0.2 0.6; do
            for seed in x9 x10; do
                life "${run[@]}" -r $rule --density $density --seed $seed --no-header |
                    sed "s|^|$index,$density,$seed,|"
                index=$((index + 1))
            done
        done
    done
)
printf '%s\n' B3/S23 B36/S23 2/2/4 >rules.txt
for threads in 1 3; do
    prints "$expected" life "${run[@]}" --rules rules.txt --density .2,0.60 --seed x --seeds 9..10 \
        --with index,density,seed --no-header -j $threads
done

# A pattern that is read runs as under -r, also from a pipe.
printf '%s\n' B36/S23 2/2/4 B0123/S4 R2,C2,S5-9,B7-8 WireWorld B3/S23:T20,20 >kinds.txt
life @r_pentomino -o r.rle
life @r_pentomino -o r.mc
sed 's|B3/S23|NoSuchRule|' r.rle >unknown.rle
life @r_pentomino -r 2/2/4 -o states.rle
for source in r.rle r.mc unknown.rle states.rle --place=r.rle:1,1; do
    expected=$(while read -r rule; do life "$source" -r "$rule" -n 9; done <kinds.txt)
    prints "$expected" life "$source" --rules kinds.txt -n 9
done
prints 'index,rule,population\n0,B3/S23,5\n1,B36/S23,5\n2,B3/S23,5\n3,B36/S23,5' \
    life --each --rules <(head -n 2 rules.txt) --stats=population --with index,rule < <(cat r.rle r.rle)
printf '%s\n' B36/S23 LifeHistory B3/S23Super 23/3/3 >history.txt
for cells in .2A\$DCB\$.E .2A\$DCB\$.E2F; do
    echo "x = 4, y = 3, rule = LifeHistory"$'\n'"$cells!" >marked.rle
    for marks in '' --marks; do
        expected=$(while read -r rule; do
            life marked.rle -q $marks -r "$rule" -n 2 2>/dev/null || true
        done <history.txt)
        attempt life marked.rle -q $marks --rules history.txt -n 2
        same "History cells $cells $marks" "$output" "$expected"
    done
done
says 1 'state 6 changes the evolution' life marked.rle --rules history.txt
prints 'index,seed\n0,10\n1,11\n2,20\n3,21' \
    cut -d , -f 1,2 <(life --soups 2 --seeds 1..2 --stats --with index,seed)
prints 'seed,population' life --soups 0 --seeds 1..2 --stats=population --with seed
refuses 1 'cells in state 2' life -p $'x = 1, y = 1, rule = 2/2/4\nB!' --rules <(echo B3/S23)

printf '\xef\xbb\xbf# mine\r\n\r\n b3/s23\t# Life\r\nB9/S\r\n"B2/S:T8,8"' >saved.txt
says 1 'saved.txt:4: ' life --random 4x4 --seeds 1..2 --rules saved.txt --stats=generation --with index,rule
same 'the rules around a bad one' "$output" \
    $'index,rule,generation\n0,B3/S23,0\n1,B3/S23,0\n4,"B2/S:T8,8",0\n5,"B2/S:T8,8",0'
same 'messages for a bad rule' "$(wc -l <<<"$messages")" 1
refuses 1 'holds no rule' life @glider --rules <(echo '# none')
refuses 1 UTF-16 life @glider --rules <(printf '\xff\xfeB\0')
refuses 2 'either -r or --rules' life @glider -r B3/S --rules rules.txt
refuses 2 'both the rules and a pattern' life --rules - <rules.txt
refuses 2 'at least 5' life --random 4x4 --seeds 5..4
refuses 2 'a comma separates' life --random 4x4 --density 0,35
refuses 2 '--seeds needs' life @glider --seeds 1..2
refuses 2 'checkpoint holds one' life --random 4x4 --seeds 1..2 --checkpoint c.rle
says 3 'random, seed 2: ' life --random 16x16 --seeds 1..2 -s -n 1

attempt life --random 8x8 --density 0.3,0.4 --stats=generation --with seed --no-header
same 'one drawn seed for a sweep' "$output" "${messages##* },0"$'\n'"${messages##* },0"

same 'a sweep too large to list' \
    "$(head -n 3 < <(timeout 20 life --random 2x2 --seeds 0..2^62 --rules rules.txt \
        --stats=generation --with seed || true))" $'seed,generation\n0,0\n1,0'
refuses 2 "use -o 'a-%i.png'" life --random 2x2 --seeds 0..2^62 -o a.png
refuses 2 'set the numbers apart' life @glider -o '%i%d.rle'
life --random 4x4 --seeds 1..2 -n 1 -o 'frames/%02i-%d.rle'
holds frames '00-0.rle 00-1.rle 01-0.rle 01-1.rle'
prints "$(<frames/01-1.rle)" life --random 4x4 --seed 2 -n 1
life @block @block --stats=population -o 'rows/%i.csv'
prints 'population\n4' cat rows/1.csv

prints '{"density":0.25,"seed":"1","symmetry":null,"generation":0}' \
    life --random 4x4 --seed 1 --density .25 --stats=generation --with density,seed,symmetry --json
prints 'job_name,generation,apgcode,name,count\n"./=a,""b",0,xs4_33,block,1' \
    life -p $'#N =a,"b\nx = 2, y = 2\n2o$2o!' --census --with name
prints 'index,generation,apgcode,name,count\n0,1,,,0' life -p 'o!' -n 1 --census --with index
prints 'source,generation,apgcode,name,count' life -p 'o!' -n 1 --census --with-source

prints 'generation,apgcode,name,count\n0,xs4_33,block,2' life --merge < <(life @block @block --census)
life @block -n 1 -e 1 --census -o frames.csv
prints 'generation,apgcode,name,count\n,xs4_33,block,2' life --merge frames.csv
prints "$(<frames.csv)" life --merge frames.csv --with generation
for seed in apgcode '#a' '{a' '[{' 'a,"b' -a $'a\nb'; do
    labelled=(--random 9x9 --seed "$seed" --density '0,1' -s --census --with 'seed,density,rule')
    life "${labelled[@]}" -o a.csv
    life "${labelled[@]}" -o a.json
    same "the seed $seed, merged" "$(life --merge a.csv --json)" "$(<a.json)"
    prints "$(<a.csv)" life --merge a.json
done
printf '%s\n' 'density;generation;apgcode;name;count' '0,50;0;xs4_33;block;1' '0.5;0;xs4_33;block;2' \
    '0.4;0;xs4_33;block;4' >saved.csv
prints 'density,generation,apgcode,name,count\n0.5,0,xs4_33,block,3\n0.4,0,xs4_33,block,4\n,,xs4_33,block,2' \
    life --merge saved.csv frames.csv
refuses 1 'no header above it' life --merge <(life @block --census --no-header; cat frames.csv)

# A sweep of searches.
head -n 2 rules.txt >two.txt
search=(--seed a --rules two.txt --symmetry C2_1 --with 'rule,symmetry')
life "${search[@]}" --soups 12 -o whole.csv
prints "$(grep ^B36 whole.csv | cut -d , -f 3-)" life --seed a -r B36/S23 --symmetry C2_1 --soups 12 --no-header
prints "$(<whole.csv)" life --merge <(life "${search[@]}" --soups 5) <(life "${search[@]}" --soups 7 --first 5 --json)
says 1 ':1: ' life --soups 1 --seed a --rules <(echo B9/S; echo B3/S23) --stats=generation --with rule
same 'the search after a bad rule' "${output%,*}" $'rule,generation\nB3/S23'
