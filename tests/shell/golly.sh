#!/bin/bash
# Random rules on random grids: their spelling and their cells must be Golly's.
# CASES and SEED widen the search.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

command -v bgolly >/dev/null || exit 77
RANDOM=${SEED:-1}

# These functions add to $rule, since a subshell would draw from another seed.

add_counts() {
    local count
    for ((count = $1; count >= 0; count--)); do
        ((RANDOM % 5 >= 2)) || rule+=$count
    done
}

add_shapes() {
    local letters=('' ce ceaikn ceaiknjqry ceaiknjqrytwz ceaiknjqry ceaikn ce '') count i share chosen
    for count in {0..8}; do
        ((RANDOM % 3 == 0)) && continue
        share=$((RANDOM % 10)) chosen=
        for ((i = 0; i < ${#letters[count]}; i++)); do
            ((RANDOM % 10 < share)) && chosen+=${letters[count]:i:1}
        done
        [[ $chosen && $chosen != "${letters[count]}" ]] && ((RANDOM % 2)) && chosen=-$chosen
        rule+=$count$chosen
    done
}

# The last digit holds only two bits.
add_map() {
    local digits=({A..Z} {a..z} {0..9} + /) i
    rule+=MAP
    for ((i = 1; i < $1; i++)); do
        rule+=${digits[RANDOM % 64]}
    done
    rule+=${digits[RANDOM % 4 * 16]}
}

add_halves() {
    rule+=B
    "$@"
    rule+=/S
    "$@"
}

add_family() {
    case $1 in
    0) add_halves add_counts 8 ;;
    1) add_halves add_counts 6 ;;
    2) add_halves add_counts 4 ;;
    3 | 4) add_halves add_shapes ;;
    5) add_map 86 ;;
    6) add_map 6 ;;
    esac
    local suffixes=([1]=H [2]=V)
    rule+=${suffixes[$1]-}
}

add_grid() {
    local w=$((12 + RANDOM % 9)) h=$((12 + RANDOM % 9)) s=$((RANDOM % 30))
    local grids=('' ":P$w,$h" ":P0,$h" ":T$w" ":T$w,0" ":T0,$h" ":T$w+$s,$h" ":T$w,$h-$s" ":K$w,$h"
        ":K$w*,$h" ":K$w*+$s,$h" ":K$w,$h*+1" ":C$w,$h" ":S$w" ":P$w,0")
    rule+=${grids[$1]}
}

# Golly's RLE has no position.
header_and_body() {
    grep -v '^#' | tr -d '\n'
}

for ((number = 0; number < ${CASES:-105}; number++)); do
    rule=
    add_family $((number % 7))
    add_grid $((number % 15))
    generations=$((10 + RANDOM % 20))
    life --random 12x12 --seed "$number" | sed "s|rule = .*|rule = $rule|" >soup.rle
    rm -f golly.rle
    bgolly -q -q -m "$generations" -o golly.rle soup.rle >/dev/null 2>&1
    [ -s golly.rle ] || complain "Golly refused $rule"
    same "$rule after $generations" "$(life -n "$generations" soup.rle | header_and_body)" \
        "$(header_and_body <golly.rle)"
done
