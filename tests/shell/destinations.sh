#!/bin/bash
# Who may replace a file, and who may use it afterwards. Parts that cannot be set up are skipped.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

umask 022
skipped() {
    echo "skipped: $1"
}

# The reader starts late, so the pipe fills.
soup=(life --random 1000x1000 --seed 1 -f cells)
without_blocking() {
    perl -MFcntl -e 'fcntl STDOUT, F_SETFL, O_NONBLOCK or die; exec @ARGV' "$@"
}
same 'what a non-blocking pipe gets' "$(without_blocking "${soup[@]}" | (sleep 0.3 && cksum))" \
    "$("${soup[@]}" | cksum)"

# keeps_acl FILE OPTION: the file is replaced, and has the same owner, group and rights.
keeps_acl() {
    local before
    cat glider.rle >"$1"
    before=$(getfacl -n "$1")
    life block.rle -n 1 "$2" "$1" >/dev/null
    prints 'OO\nOO' life "$1" -f text
    prints "$before" getfacl -n "$1"
}

mkdir inheriting
cp glider.rle listed.rle
cp glider.rle inheriting/plain.rle
chmod 640 listed.rle inheriting/plain.rle
if setfacl -m u:12345:rw listed.rle && setfacl -d -m u:12345:rw inheriting; then
    ln -s listed.rle link.rle
    for option in -o --checkpoint; do
        for name in listed.rle link.rle inheriting/plain.rle; do
            keeps_acl $name $option
        done
    done
    life block.rle -o inheriting/new.rle
    prints user:12345:rw- eval 'getfacl -n inheriting/new.rle | grep 12345'
else
    skipped 'there are no ACLs'
fi
