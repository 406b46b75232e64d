#!/bin/bash
# The families of range 1 beyond Life's, on every kind of grid: their cells must be Golly's.
# CASES and SEED widen the search.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

command -v bgolly >/dev/null || exit 77
RANDOM=${SEED:-1}

# These functions set variables, since a subshell would draw from another seed.

add_counts() {
    local count
    for ((count = $1; count <= $2; count++)); do
        ((RANDOM % 5 >= 2)) || rule+=$count
    done
}

choose_generations() {
    local suffixes=('' H V) kind=$((RANDOM % 3))
    algorithm=Generations states=$((3 + RANDOM % 20)) rule=
    add_counts 0 $((8 - 2 * kind))
    rule+=/2
    add_counts 3 $((8 - 2 * kind))
    rule+=/$states${suffixes[kind]}
}

choose_wolfram() {
    algorithm=QuickLife states=2 rule=W$((RANDOM % 128 * 2))
}

# Golly has had an algorithm for History and Super since version 4. Before, LifeHistory was a file.
choose_history() {
    algorithm=${super_algorithm:-RuleLoader} states=7 rule=LifeHistory
}

choose_super() {
    algorithm=Super states=26 rule=LifeSuper
}

# A table in which no transition starts from an empty area.
choose_table() {
    local names=(vonNeumann Moore hexagonal oneDimensional) sizes=(4 8 6 2)
    local kind=$((RANDOM % 4)) line i items
    algorithm=RuleLoader states=4 rule=Random$number
    {
        printf '%s\n' "@RULE $rule" @TABLE n_states:4 "neighborhood:${names[kind]}" symmetries:none
        printf 'var any%d={0,1,2,3}\n' {0..7}
        for ((line = 0; line < 30; line++)); do
            items=($((RANDOM % 4)))
            for ((i = 0; i < sizes[kind]; i++)); do
                items+=("any$i")
            done
            items[1 + RANDOM % sizes[kind]]=$((RANDOM % 4))
            items[1 + RANDOM % sizes[kind]]=$((1 + RANDOM % 3))
            echo "${items[*]} $((RANDOM % 4))" | tr ' ' ,
        done
    } >"$rule.rule"
}

# Half of the cells are in state 0 or 1, which keeps most rules going.
write_soup() {
    local symbols=(. {A..X} pA) i
    echo "x = 12, y = 12, rule = $rule"
    for ((i = 1; i <= 144; i++)); do
        printf %s "${symbols[RANDOM % 2 ? RANDOM % 2 : RANDOM % states]}"
        ((i % 12)) || echo '$'
    done
    echo '!'
}

header_and_body() {
    grep -v '^#' | tr -d '\n'
}

families=(generations wolfram table)
super_algorithm=
[[ $(bgolly --help 2>&1 || :) != *Super* ]] || super_algorithm=Super
if [ "$super_algorithm" ]; then
    families+=(history super)
elif cp /usr/share/golly/Rules/LifeHistory.rule . 2>/dev/null; then
    families+=(history)
fi

for ((number = 0; number < ${CASES:-22}; number++)); do
    for family in "${families[@]}"; do
        "choose_$family"
        w=$((12 + RANDOM % 9)) h=$((12 + RANDOM % 9)) generations=$((3 + RANDOM % 20))
        grids=('' ":P$w,$h" ":P0,$h" ":T$w,$h" ":T$w,0" ":T$w+5,$h" ":T$w,$h-3" ":K$w*+1,$h"
            ":K$w,$h*" ":C$w,$h" ":S$w")
        rule+=${grids[number % ${#grids[@]}]}
        write_soup >soup.rle
        rm -f golly.rle
        bgolly -q -q -a "$algorithm" -s ./ -m $generations -o golly.rle soup.rle >/dev/null 2>&1
        [ -s golly.rle ] || complain "Golly refused $rule"
        for engine in auto tiles; do
            same "$rule after $generations in $engine" \
                "$(life -n $generations --marks --rule-path . --engine $engine soup.rle | header_and_body)" \
                "$(header_and_body <golly.rle)"
        done
    done
done
