#!/bin/bash
# The sample files, as they are and as editors save them again.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

for file in "$top"/tests/fixtures/good-*; do
    same "$file" "$(life "$file" | tail -n 1)" "bo\$2bo\$3o!"
done

# saved_again HOW COMMAND...: all samples, each passed through COMMAND, read as they did before.
samples=("$top"/tests/fixtures/good-* "$top"/data/*.rle)
clean=$(life "${samples[@]}")
saved_again() {
    local copies=() file
    for file in "${samples[@]}"; do
        copies+=("copy-${#copies[@]}-${file##*/}")
        "${@:2}" <"$file" >"${copies[-1]}"
    done
    attempt life "${copies[@]}"
    same "the samples with $1" "$status:$messages:$(diff <(echo "$clean") - <<<"$output")" 0::
}
saved_again CRLF sed 's/$/\r/'
saved_again CR tr '\n' '\r'
saved_again 'no last line end' head -c -1
saved_again 'trailing blanks' sed 's/$/ \t/'
saved_again indentation sed 's/^/    /'
saved_again 'a byte order mark' sed '1s/^/\xef\xbb\xbf/'
saved_again 'blank lines' sed -e '1s/^/\n \n/' -e "\$s/\$/\n\n \n/"

for file in "$top"/tests/fixtures/bad-*; do
    refuses 1 "${file##*/}:" life "$file"
done
