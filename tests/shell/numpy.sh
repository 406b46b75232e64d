#!/bin/bash
# Arrays go to and from the real NumPy.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

python=/usr/bin/python3
$python -c 'import numpy' 2>/dev/null || exit 77

life --random 256x256 --seed 1 --torus 256x256 -n 500 -e 1 -o run.npy
life glider.rle -o glider.npy
life glider.rle -n 8 -e 4 -o moving.npy
says 3 'time limit' life blinker.rle --torus 5x5 -n 1e12 -e 1 --time-limit 0.01 -o early.npy.gz

$python - "${messages##* }" <<'EOF'
import gzip, itertools, sys
import numpy as np

run = np.load('run.npy')
assert run.shape == (501, 256, 256) and run.dtype == np.uint8 and run[-1].any()
rows = run[:-1] + np.roll(run[:-1], 1, 1) + np.roll(run[:-1], -1, 1)
total = rows + np.roll(rows, 1, 2) + np.roll(rows, -1, 2)
assert np.array_equal(run[1:], (total == 3) | (total == 4) & (run[:-1] == 1))

glider = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
assert np.load('glider.npy').tolist() == glider
assert np.array_equal(np.load('moving.npy'), [np.pad(glider, (i, 2 - i)) for i in range(3)])
assert np.load(gzip.open('early.npy.gz')).shape == (int(sys.argv[1]) + 1, 5, 5)

random = np.random.default_rng(1)
pictures = []
with open('all.npy', 'wb') as out:
    for kind, byte_order, order, version, shape in itertools.product(
            '?bBhHiIqQefdg', '<>', 'CF', (1, 2, 3), ((3, 70), (2, 3, 70))):
        cells = random.integers(0, 2, shape)
        array = (cells * random.choice([1, -1, 100])).astype(byte_order + kind, order=order)
        np.lib.format.write_array(out, array, (version, 0))
        for frame in cells.reshape(-1, 3, 70):
            pictures.append(''.join(''.join('.O'[c] for c in row) + '\n' for row in frame))
with open('all.txt', 'w') as out:
    out.write('\n'.join(pictures))

np.save('pickled.npy', np.array([[None, 1]]))
np.save('grey.npy', [[0, 0.5, 1]])
np.save('nan.npy', [[0, np.nan]])
np.savez('archive.npz', glider)
EOF

life --each all.npy --view 0,0,70,3 -f text | cmp - all.txt
refuses 1 pickled life pickled.npy
refuses 1 'both 0.5 and 1' life grey.npy
refuses 1 NaN life nan.npy
refuses 1 unzip life archive.npz
