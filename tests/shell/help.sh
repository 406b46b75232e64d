#!/bin/bash
# --help, the manual and the completion name the same options and choices as the program takes.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=src/cli/completion/life
. "$top/src/cli/completion/life"

help=$(life --help)
same 'lines of --help wider than 80' "$(awk 'length > 80' <<<"$help")" ''
[ "$(wc -l <<<"$help")" -le 96 ] || complain '--help is longer than two screens of 45 lines'

in_order() {
    tr -s ', ' '\n' | grep . | sort -u | paste -s -d ' '
}

# manual_items FROM TO: the keywords that head items between these two lines.
manual_items() {
    sed -n "/$1/,/$2/s/^\.It Cm //p" "$top/man/life.1" | sed 's/ Pa .*//'
}

# manual_entry OPTION: the keywords in its entry.
manual_entry() {
    sed -n "/^\.It Fl -$1\b/,/^\.It Fl/p" "$top/man/life.1" | sed '$d' |
        sed -nE 's/^\.(It )?Cm ([a-z]+( ?, ?[a-z]+)*).*/\2/p'
}

# help_entry OPTION: the words of its entry.
help_entry() {
    awk -v option="--$1" '/^  (    )?-|^$/ { inside = index($0, option) == 7 } inside' <<<"$help"
}

help_options=$(cut -c -26 <<<"$help" | grep -E '^ {2,6}-' | grep -oE ' --?[a-z][a-z-]*' | in_order)
same 'the options in the manual' \
    "$(grep '^\.It Fl' "$top/man/life.1" | grep -oE 'Fl [a-z-]+' | sed 's/Fl /-/' | in_order)" \
    "$help_options"
prints "$(grep -oE -- '--[a-z-]+' <<<"$help_options" | in_order)" completions 'life --'

formats=$(sed -n '/^Formats:/,/^$/p' <<<"$help" | sed 's/.*://' | in_order)
prints "$formats" completions 'life -f '
same 'the formats in the manual' "$({
    manual_items '^The formats' '^\.El'
    manual_items '^\.Ss Reports' '^\.El'
} | in_order)" "$formats"

for line in '--engine ' '--theme ' '--stats='; do
    option=${line:2:-1}
    names=$(completions "life $line")
    same "the names of --$option in the manual" "$(manual_entry "$option" | in_order)" "$names"
    for name in $names; do
        help_entry "$option" | grep -qw "$name" || complain "--help lacks --$option $name"
    done
done

# The program takes every value that is offered.
for option in engine kernel theme rotate flip view bg; do
    names=$(completions "life --$option ")
    [ -n "$names" ] || complain "nothing is offered for --$option"
    for name in $names; do
        prints '' life @glider "--$option" "$name" -o glider.png
    done
done

prints "$(life --list | sed 's/^\([^ ]*\).*/@\1/' | in_order)" completions 'life @'
