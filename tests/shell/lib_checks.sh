#!/bin/bash
# lib.sh itself: a test fails when a check does, and when a run does whose status it never reads.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# Stands in for the program: right in its output, and then dies or exits as its argument says.
cat >mock <<'END'
#!/bin/sh
echo cells
[ "$1" != crash ] || kill -s KILL $$
exit "$1"
END
chmod +x mock

# verdict LINE ENDING: the status of a test that holds this line, with ENDING in $1.
verdict() {
    printf '. %q\n%s\ntrue\n' "$top/tests/shell/lib.sh" "$1" >inner.sh
    attempt env LIFE=mock "$BASH" "$PWD/inner.sh" "$2"
    echo "$status"
}

while read -r line; do
    same "$line" "$(verdict "$line" 0) $(verdict "$line" 1) $(verdict "$line" crash)" '0 1 1'
done <<'END'
life $1
life $1 | cat | cat
life $1 | prints cells cat
same both "$(life $1 | cksum)" "$(life $1 | cksum)"
same silenced "$({ life $1; } 2>/dev/null)" cells
same first "$(life $1; life 0)" "$(life 0; life 0)"
prints "$(life $1)" life 0
prints cells cat <(life $1)
while read -r row; do :; done < <(life $1)
for row in $(life $1); do :; done
f() { local row=$(life $1); life 0; }; f $1
f() { life $1 | cat; }; prints cells f $1
(ulimit -c 0 && exec life $1)
timeout 60 life $1
life $1 | grep -q cells || complain missing
life $1 & wait $!
life $1 & ends job $! 0
prints cells life $1
says 0 '' life $1
END

while read -r expected line; do
    same "$line" "$(verdict "$line" '')" "$expected"
done <<'END'
0 attempt life 1; same status $status 1
0 says 3 '' life 3
0 life 3 & ends job $! 3
0 if life 1; then complain succeeded; fi
1 same unequal a b
1 echo | same 'in a pipeline' a b
1 same 'no files' "$(cksum <missing)" "$(cksum <missing)"
1 prints other life 0
1 says 3 unsaid life 3
1 refuses 3 '' life 3
1 holds . glider.rle
END
