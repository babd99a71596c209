#include "base/simd.h"

#include <sys/auxv.h>

enum simd_path simd_best_path(void)
{
#if defined(SIMD_HAS_WIDE) && defined(__arm__)
    return getauxval(AT_HWCAP) & HWCAP_ARM_NEON ? SIMD_WIDE : SIMD_BASE;
#elif defined(SIMD_HAS_WIDE)
    return __builtin_cpu_supports("avx2") ? SIMD_WIDE : SIMD_BASE;
#else
    return SIMD_BASE;
#endif
}
