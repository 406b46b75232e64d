#include "engine/engine.h"
#include "engine/kernel/kernel.h"

#if defined __x86_64__

DECLARE_KERNEL(avx512vbmi);
DECLARE_KERNEL(avx512);
DECLARE_KERNEL(avx2);
DECLARE_KERNEL(sse2);
#define VECTOR_KERNELS KERNEL(avx512vbmi), KERNEL(avx512), KERNEL(avx2), KERNEL(sse2),

/* How many kernels at the start of the list this CPU cannot run. */
static size_t unsupported_count(void)
{
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        return 3;
    if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl"))
        return 2;
    return __builtin_cpu_supports("avx512vbmi") ? 0 : 1;
}

#else

#if defined __aarch64__
DECLARE_KERNEL(neon);
#define VECTOR_KERNELS KERNEL(neon),
#else
#define VECTOR_KERNELS
#endif

static size_t unsupported_count(void)
{
    return 0;
}

#endif

DECLARE_KERNEL(portable);

#define KERNEL(name)                                                                               \
    {                                                                                              \
#name, &rows_##name, &squares_##name, &bytes_##name, sums16_##name, sums32_##name          \
    }

/* A CPU that runs one of these runs all that follow it. */
static const struct kernel kernels[] = {VECTOR_KERNELS KERNEL(portable)};

const struct kernel *kernel_available(size_t index)
{
    index += unsupported_count();
    return index < COUNT_OF(kernels) ? &kernels[index] : NULL;
}

const char *kernel_name(const struct kernel *kernel)
{
    return kernel->name;
}
