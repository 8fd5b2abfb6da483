#include "sim/engine/isa.h"

#include "sim/base/text.h"
#include "sim/engine/kernels/kernels.h"

#include <stdlib.h>

static isa widest(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
        return ISA_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return ISA_AVX2;
#endif
    return ISA_PORTABLE;
}

const char *isa_name(isa set) {
    static const char *const names[] = {"portable", "avx2", "avx512"};
    return names[set];
}

isa isa_chosen(void) {
    const char *wanted = getenv("GEEVO_VECTOR");
    const isa max = widest();
    for (isa set = ISA_PORTABLE; wanted && set < max; set++)
        if (text_is_word(wanted, isa_name(set)))
            return set;
    return max;
}

const kernels *kernels_chosen(void) {
#ifdef __x86_64__
    const isa set = isa_chosen();
    if (set != ISA_PORTABLE)
        return set == ISA_AVX512 ? kernels_avx512() : kernels_avx2();
#endif
    return kernels_portable();
}
