/* Stands in for libFuzzer with any compiler: gives each file named to the target, once. */
#include <stdio.h>

#include "fuzz.h"

int main(int argc, char **argv)
{
    static uint8_t data[1 << 20];
    require(argc > 1);
    for (int i = 1; i < argc; i++) {
        fprintf(stderr, "%s\n", argv[i]);
        FILE *file = fopen(argv[i], "rb");
        require(file);
        const size_t size = fread(data, 1, sizeof data, file);
        require(feof(file) && fclose(file) == 0);
        LLVMFuzzerTestOneInput(data, size);
    }
    return 0;
}
