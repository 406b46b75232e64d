#!/bin/bash
# The sample files, as they are and as editors save them again.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

for file in "$top"/tests/fixtures/good-*; do
    same "$file" "$(life "$file" | tail -n 1)" "bo\$2bo\$3o!"
    clean=$(life "$file")
    same "$file with CRLF" "$(sed 's/$/\r/' "$file" | life)" "$clean"
    same "$file with CR" "$(tr '\n' '\r' <"$file" | life)" "$clean"
    same "$file with blanks" "$(sed 's/.*/  & /' "$file" | life)" "$clean"
    same "$file with a mark" "$(printf '\xef\xbb\xbf\n%s\n\n' "$(<"$file")" | life)" "$clean"
done

for file in "$top"/tests/fixtures/bad-*; do
    refuses 1 "${file##*/}:" life "$file"
done
