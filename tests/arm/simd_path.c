/* Prints which kernels this CPU gets. */
#include <stdio.h>

#include "base/simd.h"

int main(void)
{
    puts(simd_best_path() == SIMD_WIDE ? "wide" : "base");
    return 0;
}
