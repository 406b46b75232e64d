#!/bin/bash
# Runs each object of data/names.tsv.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/shell/lib.sh"

grep -v '^#' "$top/data/names.tsv" >table
mapfile -t apgcodes < <(cut -f 1 table)
mapfile -t names < <(cut -f 2 table)
sort -c -u -k 1,1 table
same 'names that are unfit for a file name or CSV' "$(cut -f 2 table | sed "/^[-A-Za-z0-9 ']*$/d")" ''
same 'names that @ cannot tell apart' "$(cut -f 2 table | tr -d " '-" | sort -f | uniq -d -i)" ''

identified() {
    life "$@" -i --no-header -f json | sed -E 's/.*"apgcode":"(.*)","name":"(.*)"}/\1\t\2/'
}

# Each code is periodic and canonical, has its name, and is what that name loads.
same 'by apgcode' "$(identified "${apgcodes[@]/#/@}" | diff table -)" ''
same 'by name' "$(identified "${names[@]/#/@}" | diff table -)" ''
same 'built-in objects without a name' \
    "$(life "$top"/data/*.rle -i -f json | sed -n '/"apgcode":".*"name":null/p')" ''

# Periods as they are published, since the table was computed by this program.
while read -r name expected; do
    same "$name" "$(life "@$name" -i --no-header | cut -d , -f 2)" "$expected"
done <<'END'
elevener 1
caterer 3
fumarole 5
snacker 9
gourmet 32
centinal 100
gabriels_p138 138
coe_ship 16
END

prints 'generation,apgcode,name,count\n0,xq7_3nw17862z6952,loafer,1' life @loafer --census
prints 'name,population\nfumarole,18' life @Fumarole --with name --stats=population
refuses 1 'the nearest is @fumarole,' life @fumerole

# The names that 1.0.0 printed.
same 'released names' "$(sort "$top/tests/fixtures/released-names.tsv" | comm -23 - table)" ''
