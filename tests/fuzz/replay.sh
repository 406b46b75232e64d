#!/bin/bash
# Every fuzz target on the inputs that fuzzing starts from, and on those that once broke it.
set -eu
top=$(dirname "$0")/../..
for cases in "$top"/tests/fuzz/cases/*; do
    FUZZ_TARGET=${cases##*/} tests/fuzz/replay "$cases"/* "$top"/tests/fixtures/{good-,bad-,1.0.0/}* "$top"/data/*.rle
done
