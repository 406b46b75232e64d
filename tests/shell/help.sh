#!/bin/bash
# --help, the manual and the completion name the same options and choices as the program takes.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=src/cli/completion/life
. "$top/src/cli/completion/life"

summary=$(life --help)
help=$(life --help=all)
same 'lines of --help wider than 80' "$(awk 'length > 80' <<<"$summary"$'\n'"$help")" ''
[ "$(wc -l <<<"$summary")" -le 50 ] || complain '--help is longer than two screens of 25 lines'
prints "$summary" life -h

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

# The options that head the entries of a help text on standard input.
options_listed() {
    cut -c -26 | grep -E '^ {2,6}-' | grep -oE ' --?[a-z][a-z-]*' | in_order
}

help_options=$(options_listed <<<"$help")
same 'the options in the manual' \
    "$(grep '^\.It Fl' "$top/man/life.1" | grep -oE 'Fl [a-z-]+' | sed 's/Fl /-/' | in_order)" \
    "$help_options"
prints "$(grep -oE -- '--[a-z-]+' <<<"$help_options" | in_order)" completions 'life --'

topics=$(sed -n '/--help=TOPIC/{n;p;}' <<<"$summary" | in_order)
same 'the options of all topics' \
    "$(for topic in $topics; do life "--help=$topic"; done | options_listed)" "$help_options"
same 'the options of a topic' "$(life --help=sweeps | options_listed)" '--rules --seeds'
refuses 2 'one of all, sources, editing' life --help=colours

formats=$(sed -n 's/^  [A-Za-z]* formats://p' <<<"$summary" | in_order)
prints "$formats" completions 'life -f '
same 'the formats in the manual' "$({
    manual_items '^The formats' '^\.El'
    manual_items '^\.Ss Reports' '^\.El'
} | in_order)" "$formats"

for line in '--engine ' '--theme ' '--stats=' '--with '; do
    option=${line:2:-1}
    names=$(completions "life $line")
    same "the names of --$option in the manual" "$(manual_entry "$option" | in_order)" "$names"
    for name in $names; do
        help_entry "$option" | grep -qw "$name" || complain "--help lacks --$option $name"
    done
done

prints "$(in_order <<<"all $topics")" completions 'life --help='
for option in help identify size symmetry view fg; do
    entry=$(sed -nE "/^\.It Fl (. , Fl )?-$option( |$)/,/^\.It Fl/p" "$top/man/life.1")
    for name in $(completions "life --$option="); do
        grep -qwF -- "$name" <<<"$entry" || complain "the manual lacks --$option $name"
    done
done

# The program takes every value that is offered.
for name in $(completions 'life --identify='); do
    prints '' life @glider "--identify=$name" -o glider.csv
done
for option in engine kernel theme rotate flip view size fg bg; do
    names=$(completions "life --$option ")
    [ -n "$names" ] || complain "nothing is offered for --$option"
    for name in $names; do
        prints '' life @glider "--$option" "$name" -o glider.png
    done
done

prints "$(life --list | sed 's/^\([^ ]*\).*/@\1/' | in_order)" completions 'life @'
