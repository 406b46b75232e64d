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

# The runs are endless, so these checks end only if the refusal comes before the run.
endless=(timeout 20 life --random 64x64 --seed 1 -r "B34/S34:T64,64" -n 1e15)
refuses 1 'inheriting: Is a directory' "${endless[@]}" -o inheriting

# mounted COMMAND...: runs COMMAND with block.rle bind-mounted over blinker.rle.
mounted() {
    unshare --mount sh -c 'mount --bind block.rle blinker.rle && exec "$@"' sh "$@"
}
# Linux reports mount points from 5.8 on.
if mounted true && printf '5.8\n%s\n' "$(uname -r)" | sort -CV; then
    for option in -o --checkpoint; do
        refuses 1 'it is a mount point' mounted "${endless[@]}" $option blinker.rle
    done
else
    skipped 'a file cannot be mounted'
fi

as_user() {
    setpriv --reuid 12345 --regid 12345 --clear-groups "$@"
}
# The program is copied, since the build folder may be closed to others.
chmod 755 "$scratch" "$scratch/bin" .
cp --remove-destination "$(realpath "$scratch/bin/life")" "$scratch/bin/life"
chmod 755 "$scratch/bin/life"
if ! as_user life --version >/dev/null; then
    skipped 'the program cannot be run as another user'
    exit 0
fi

mkdir closed
mkdir -m 777 open closed/open
mkdir -m 1777 sticky own_sticky
for name in {closed,open,sticky,own_sticky}/theirs.rle sticky/own.rle; do
    install -m 666 glider.rle "$name"
done
chown 12345 own_sticky sticky/own.rle
ln -s ../closed/theirs.rle open/link.rle
ln -s ../open/theirs.rle closed/link.rle

for option in -o --checkpoint; do
    refuses 1 'Permission denied' as_user "${endless[@]}" $option closed/new.rle
    refuses 1 'its folder is not writable' as_user "${endless[@]}" $option closed/theirs.rle
    refuses 1 'its folder is not writable' as_user "${endless[@]}" $option open/link.rle
    refuses 1 'in a sticky folder' as_user "${endless[@]}" $option sticky/theirs.rle
done
prints '' cmp glider.rle closed/theirs.rle
prints '' cmp glider.rle sticky/theirs.rle

for name in closed/link.rle sticky/own.rle sticky/new.rle own_sticky/theirs.rle; do
    prints '' as_user life block.rle -o $name
    prints 'OO\nOO' life $name -f text
done
prints '' life block.rle -o own_sticky/theirs.rle
prints 12345 stat -c %u own_sticky/theirs.rle
# Root's group could not be kept, and the user's must not get its rights.
prints '12345 606' stat -c '%g %a' open/theirs.rle

# Streams are not renamed, so their folders do not matter.
prints '' as_user life block.rle -o /dev/null
as_user life block.rle -f text -o /dev/stdout >closed/theirs.rle
prints 'OO\nOO' cat closed/theirs.rle

# A template's missing folders are made in the nearest one that exists.
for name in closed/%n.rle closed/a/b/%g.rle closed/%n/%d.rle; do
    refuses 1 'Permission denied' as_user "${endless[@]}" -o $name
done
cp glider.rle open.rle
prints '' as_user life open.rle -o closed/%n/a/%d.rle
holds closed/open a/0.rle
