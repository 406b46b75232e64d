#!/bin/bash
# Files with more than two states, and the marks of History rules.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# Reduces RLE on standard input to "RULE X,Y BODY".
summary() {
    local rle
    rle=$(cat)
    echo "$(sed -n 's/^x.*rule = //p' <<<"$rle") $(placed_body <<<"$rle")"
}

while IFS='|' read -r flags input expected; do
    # shellcheck disable=SC2086
    same "$flags $input" "$(printf %b "$input" | life -q $flags | summary)" "$expected"
done <<'END'
|x=1,y=1,r=/2/256\n3pA2.B$yO64C64CXqA!|/2/256 0,0 3pA2.B$yO128CXqA!
|x=1,y=1,r=/2/256\nbo2p\nAx2y$3zB!|/2/256 0,0 .A2pA3A$B!
|x=1,y=1,r=/2/256\n2.AXA1\n2XAp\nAApAX!|/2/256 2,0 AXA12XApAApAX!
|x=1,y=1,r=/2/30\nobo2oBoB$2BDoD!|/2/30 0,0 A.3ABAB$2BDAD!
|x=1,y=1,r=/2/2\nA.A!|/2/2 0,0 obo!
|x=1,y=1,r=/2/3\nA2000B!|/2/3 0,0 A2000B!
|x=2,y=1,r=/2/30\nA\n\nG\n\nthanks\n|/2/30 0,0 AG!
-r /2/3|x=1,y=1\noz.B!|/2/3 0,0 2A.B!
-r Life|x=1,y=1,r=/2/3\nA.A!|B3/S23 0,0 obo!
-r /2/3|x=1,y=1,r=NoSuchRule\nAB!|/2/3 0,0 AB!
|x=1,y=1,r=LifeHistory\nABCDE!|B3/S23 0,0 obobo!
|x=1,y=1,r=LifeHistory\nABCDEF!|LifeHistory 0,0 ABCDEF!
--marks|x=1,y=1,r=LifeHistory\nABCDE!|LifeHistory 0,0 ABCDE!
--marks|x=1,y=1\n2o!|B3/S23 0,0 2o!
--marks -r LifeHistory|x=1,y=1\n2o!|LifeHistory 0,0 2A!
--marks -r HighLife|x=1,y=1,r=LifeHistory\nABC!|B36/S23 0,0 obo!
-r B36/S23History|x=1,y=1,r=LifeHistory\nABC!|B36/S23 0,0 obo!
-r B36/S23History|x=1,y=1,r=LifeHistory\nABF!|B36/S23History 0,0 ABF!
-r LifeSuper|x=1,y=1,r=LifeHistory\nABC!|LifeSuper 0,0 ABC!
-r /2/3|x=1,y=1,r=LifeHistory\nABC!|/2/3 0,0 A.A!
|#MCell 4.0\n#L .A$2.B$3\n#L 3C|B3/S23 0,0 bo$2bo$3o!
|#MCell\r\n#RULE /2/256\r\n#GOLLY Life\r\n#L A2aA\r\n#L jO2$B\r\n|/2/256 0,0 A2pAyO2$B!
|#MCell\n#RULE /2/3\n#BOARD 10x7\n#WRAP 1\n#L AB$.C|/2/3:T10,7 -1,0 AB$.A!
|#MCell\n#L 2.3A\n#BOARD 10x10|B3/S23:P10,10 1,0 3o!
|#MCell\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1,0\n#L 2A|B3/S23 0,0 2o!
--marks|#MCell\n#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2,0\n#L BCEH|LifeHistory 0,0 BECD!
END

# States appear one by one, so that batches of runs are read with ever more planes.
for states in 3 9 25 40; do
    start=(--random 300x40 --seed 1 --torus 300x40 -r "23/34/$states" -n 50)
    same "a soup of $states states, read back" "$(life "${start[@]}" | life | summary)" \
        "$(life "${start[@]}" | summary)"
done

refuses 1 '2:6: a cell has state 3' life -p $'x=1,y=1,r=/2/3\nABAB.C!'
refuses 3 '2^62' life -p $'x=1,y=1,r=/2/3\nB99999999999999999999999B!'
refuses 1 '2:3: a cell has state 3, which the rule does not have' life -p $'x=1,y=1,r=/2/3\nABC!'
refuses 1 'state 256' life -p $'x=1,y=1,r=/2/256\nyP!'
refuses 1 'state 3' life -r /2/3 -p $'x=1,y=1,r=/2/4\nC!'
refuses 1 'state 6' life -r Life -p $'x=1,y=1,r=LifeHistory\nF!'
same 'a History pattern whose state 6 is off the grid' \
    "$(life -q -p $'x=2,y=1,r=LifeHistory:P2,1\nABF!')" "$(life -p $'x=2,y=1,r=B3/S23:P2,1\no!')"
refuses 3 'long runs' life -p $'x=1,y=1,r=/2/3\n1000000000000000B!'
refuses 3 '2^62' life -p $'x=1,y=1,r=/2/3\n99999999999999999999999B!'
refuses 1 "2:5: unexpected '?'" life -p $'#MCell\n#L A?'
refuses 1 'WIDTHxHEIGHT' life -p $'#MCell\n#BOARD 10'
refuses 1 'before the #L' life -p $'#MCell\n#L A\n#RULE /2/3'
refuses 3 'long runs' life -p $'#MCell\n#L 1000000000000000A'
says 0 "'z' is no state" life -p $'x=1,y=1,r=/2/3\nAzB!'
says 0 'read as state 1' life -p $'#MCell\n#L AB'
says 0 '--marks keeps them' life -p $'x=1,y=1,r=LifeHistory\nAB!'
for format in text cells life106 pbm; do
    refuses 2 'write rle, mc or npy' life glider.rle -r /2/3 -f $format
done

# Every state, in lines that Golly can read: none is too long or splits a run.
printf 'x = 1, y = 1, rule = /2/256\n' >all.rle
for prefix in '' p q r s t u v w x; do
    printf "3$prefix%s." {A..X}
    printf '$'
done >>all.rle
echo 'yO!' >>all.rle
life all.rle -o again.rle
same 'all states' "$(placed_body <again.rle)" "0,0 $(sed -e 1d -e 's/\.\$/$/g' all.rle)"
same 'bad lines' "$(sed 1,2d again.rle | awk 'length > 70 || /[0-9p-y]$/')" ''
life all.rle -o all.npy
prints "$(<again.rle)" life all.npy -r /2/256
refuses 1 "the rule's states are 0 to 3" life all.npy -r /2/4
refuses 1 'give -r a rule' life all.npy
life -p $'x=1,y=1,r=/2/4\nA.C$.B!' -o small.npy
same 'the bytes of an array' "$(tail -c 6 small.npy | od -An -tu1 | xargs)" '1 0 3 0 2 0'

# The pipe law.
life @acorn -r LifeHistory --marks -n 30 | prints "$(life @acorn -r LifeHistory --marks -n 70)" \
    life --marks -n 40
echo $'x = 9, y = 6, rule = LifeHistory\n.A$2.A$3A3$4.5F!' >wall.rle
life wall.rle -n 7 | prints "$(life wall.rle -n 30)" life -n 23
life @acorn -r 345/2/4 -n 9 | prints "$(life @acorn -r 345/2/4 -n 20)" life -n 11

if command -v bgolly >/dev/null; then
    bgolly -q -q -a Generations -m 1 -o golly.rle again.rle >/dev/null 2>&1
    same 'Golly reads all states' "$(<golly.rle)" "$(life -n 1 again.rle | sed 1d)"
fi
