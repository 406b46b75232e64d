#!/bin/bash
# The Tab key, in an interactive bash.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

script --version 2>/dev/null | grep -q util-linux || exit 77

table='life --gener|life --generations |
life -n 4 @sir|life -n 4 @sir_robin |
life --grid @sir|life --grid @sir_robin |
life --place @sir|life --place @sir_robin|
life --theme tr|life --theme trail |
life --theme=tr|life --theme=trail |
life -f life1|life -f life106 |
life --engine h|life --engine hash |
life --stats=x,pop|life --stats=x,population |
life --identify=kind,hea|life --identify=kind,heat |
life --with seed,ru|life --with seed,rule |
life --help=pic|life --help=pictures |
life --checkpoint-e|life --checkpoint-every |
life --rules blin|life --rules blinker.rle |
life --stats blin|life --stats blinker.rle |
life -q blin|life -q blinker.rle |
life -o blin|life -o blinker.rle |
life -n blin|life -n blin|
life -- --gener|life -- --gener|'

# After each Tab, Ctrl-T notes the line and Ctrl-U clears it.
cat >bashrc <<END
. '$top/src/cli/completion/life'
bind -x '"\C-t": echo "\$READLINE_LINE|" >>lines'
PS1='\$(: >ready)'
END
type_keys() {
    await test -e ready
    cut -d '|' -f 1 <<<"$table" | while read -r typed; do printf '%s\t\x14\x15' "$typed"; done
    echo exit
}
type_keys | HISTFILE='' INPUTRC=/dev/null SHELL=$BASH script -qec 'bash --rcfile bashrc' /dev/null >screen
prints '' diff lines <(cut -d '|' -f 2- <<<"$table")
