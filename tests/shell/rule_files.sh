#!/bin/bash
# Where rule files are found, and how RLE carries them.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"
export HOME=$PWD/home
unset LIFE_RULE_PATH XDG_DATA_HOME

# table N: a lone cell of state 1 takes state N, and then state 1 again.
table() {
    printf '%s\n' n_states:8 neighborhood:vonNeumann symmetries:none '# there' "1,0,0,0,0,$1" \
        "$1,0,0,0,0,1" '# and back'
}
rule() {
    printf '%s\n' "@RULE ${2:-Swap}" 'An example:' 'x = 1, y = 1' 'o!' @TABLE
    table "$1"
}
cell() {
    printf 'x = 1, y = 1, rule = %s\n%s!\n' "$1" "${2:-A}"
}
becomes() {
    local runs
    runs=$(life -n 1 "${@:2}" | sed -n 3p)
    same "life -n 1 ${*:2}" "$runs" "$1!"
}

# The order of the search.
mkdir -p given variable own home/.golly/Rules
cell Swap >own/cell.rle
refuses 1 "cell.rle:1:22: \"Swap\" is an unknown rule" life own/cell.rle
refuses 1 'Swap.rule is in none of given, own' life own/cell.rle --rule-path given
refuses 1 'Swap.rule is in none of given' life glider.rle -r Swap --rule-path given
rule 2 >home/.golly/Rules/Swap.rule
becomes B own/cell.rle
rule 3 >own/Swap.rule
becomes C own/cell.rle
becomes C own/cell.rle -r Swap
rule 4 >variable/Swap.rule
LIFE_RULE_PATH=nowhere::variable becomes D own/cell.rle
table 5 >given/Swap.table
LIFE_RULE_PATH=variable becomes E own/cell.rle --rule-path given
becomes E -p 'o!' -r Swap:T9,9 --rule-path given
{ cell Swap && rule 6; } >embedded.rle
becomes F embedded.rle --rule-path given
rule 7 Life >Life.rule
becomes G -p 'o!' -r Life.rule:T9,9
becomes '' -p 'o!' -r Life --rule-path .
becomes B -p 'o!' -r wireworld
same 'the spelling of wireworld' "$(life -p 'o!' -r wireworld | sed -n 's/.*rule = //p')" WireWorld

# A file of colours alone defers to a later one, and colours may be shared.
printf '@RULE Swap\n@COLORS\n1 18 52 86\n' | tee given/Swap.rule >given/Swap-shared.rule
rm given/Swap.table
rule 2 >given/Swap-2.rule
for name in Swap Swap-2; do
    picture=$(life -p 'o!' -r $name --rule-path given -f svg)
    [[ $picture == *'#123456'* ]] || complain "$name lacks its colour"
done

# A rule that a later run could not find is carried along.
for source in own/cell.rle embedded.rle '-p o! -r Life.rule'; do
    read -ra words <<<"$source"
    whole=$(life "${words[@]}" -n 3)
    same "the pipe from $source" "$(life "${words[@]}" -n 1 | life -n 2)" "$whole"
    same "the frames of $source" "$(life "${words[@]}" -n 2 -e 1 | life --each -n 1)" \
        "$(life "${words[@]}" -n 1 | life -n 2 -e 1)"
    for saved in saved.rle saved.mc; do
        life "${words[@]}" -n 1 --checkpoint $saved >/dev/null
        same "$saved from $source" "$(life $saved --to 3)" "$whole"
    done
done
same 'a pipe that repeats -r' "$(life -p 'o!' -r Life.rule -n 1 | life -r Life.rule -n 1)" \
    "$(life -p 'o!' -r Life.rule -n 2)"
same 'a rule from a folder' "$(cell Swap | life | tail -n 1)" 'A!'

# Faults.
{ rule 2 && echo 1,0,0,9,0,1; } >Bad.rule
refuses 1 'Bad.rule:13: there is no state 9' life glider.rle -r Bad
tail -n +6 Bad.rule >Old.table
refuses 1 'Old.table:8: there is no state 9' life glider.rle -r Old
{ cell Swap && cat Bad.rule; } >bad.rle
refuses 1 'bad.rle:15: there is no state 9' life bad.rle
says 1 'no state 9' life --each --stats - < <(cat bad.rle embedded.rle && cell Absent && cell Swap)
same 'the patterns after the faults' "$(wc -l <<<"$output")" 3
refuses 1 'the rule is "Other", but' life - < <(cell Other && rule 2)
refuses 1 ':2:2: a cell has state 8' life - < <(cell Swap AH && rule 2)
refuses 1 'JvN rules' life - < <(cell JvN29)
{
    printf '@TABLE\nn_states:99\nneighborhood:Moore\nsymmetries:permute\n'
    for name in a b c d; do echo "var $name={$(seq -s , 30)}"; done
    echo 1,a,a,b,b,c,c,d,d,2
} >Huge.rule
refuses 3 '--max-memory' life glider.rle -r Huge --max-memory 16M

# A name from a file opens nothing outside the folders.
rule 2 >Outside.rule
ln -s ../Outside.rule own/Link.rule
mkfifo own/Pipe.rule
for name in ../Outside '..\Outside' ../Outside.rule "$PWD/Outside" Link Pipe; do
    cell "$name" >own/stranger.rle
    refuses 1 stranger.rle:1 life own/stranger.rle --rule-path given
done
