#!/bin/bash
# Soups with a symmetry, and of any size and density.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

shape() {
    life "$@" | grep -v '^[#x]' | tr -d '\n'
}

# The soup of k_test0 in each symmetry: its name, the checksum of its RLE, and edits that keep it.
while read -r symmetry sum edits; do
    soup=$(shape @soup:k_test0 --symmetry "$symmetry")
    same "the soup in $symmetry" "$(cksum <<<"$soup" | cut -d ' ' -f 1)" "$sum"
    for edit in $edits; do
        same "$symmetry after $edit" "$(shape @soup:k_test0 --symmetry "$symmetry" "$edit")" "$soup"
    done
    same "a search in $symmetry" \
        "$(life --soups 1 --first 2 --seed k_test --symmetry "$symmetry" | cut -d , -f 1-3)" \
        "$(life @soup:k_test2 --symmetry "$symmetry" -s --census | cut -d , -f 2-)"
done <<'END'
C1 3139672168
C2_1 2690640228 --rotate=180
C2_2 1967370470 --rotate=180
C2_4 2370800296 --rotate=180
C4_1 3845586504 --rotate=90
C4_4 135589868 --rotate=90
D2_+1 1586333778 --flip=y
D2_+2 424362656 --flip=y
D2_x 568819941
D4_+1 357705795 --flip=x --flip=y
D4_+2 928651012 --flip=x --flip=y
D4_+4 810580074 --flip=x --flip=y
D4_x1 1823206337 --rotate=180
D4_x4 3065098442 --rotate=180
D8_1 2037916293 --rotate=90 --flip=x
D8_4 620331997 --rotate=90 --flip=x
8x32 3112897492
4x64 1276354165
2x128 1103853066
1x256 4222736249
END
prints 'x,y,width,height\n-15,-16,31,32' life @soup:k_a --symmetry C2_2 --stats=x,y,width,height
prints 'x,y,width,height\n-16,-15,32,31' life @soup:l_a --symmetry C2_2 --stats=x,y,width,height
same 'a placed soup' "$(shape --place @soup:a:5,5 --symmetry D8_4)" \
    "$(shape @soup:a --symmetry D8_4)"

for size in 5x40 300x300; do
    same "a search of $size" \
        "$(life --soups 1 --first 3 --seed a --random $size --density 0.4 | cut -d , -f 1-3)" \
        "$(life --random $size --density 0.4 --seed a3 -s --census | cut -d , -f 2-)"
done

refuses 2 'D8_1' life @soup:a --symmetry D8
refuses 2 '--symmetry needs' life glider.rle --symmetry C1
refuses 2 '--symmetry needs' life --soups 1 --random 8x8 --symmetry C2_1
refuses 2 'one --random' life --soups 1 --random 8x8 --random 9x9
refuses 2 '--density needs' life --soups 1 --density 0.3
refuses 2 'a soup is 31x31, larger' life --soups 1 --symmetry D8_1 --torus 30x40
refuses 2 'a soup is 9x4, larger' life --soups 1 --random 9x4 --torus 8x8
