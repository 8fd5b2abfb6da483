#include "sim/engine/fixed_point.h"

int fixed_decimals_of(double value, int decimals) {
    for (; decimals <= MAX_DECIMALS && fabs(value) * fixed_unit(decimals) < INT32_MAX; decimals++)
        if (fixed_units(value, decimals) / fixed_unit(decimals) == value)
            return decimals;
    return -1;
}

fixed fixed_of_all(const double *values, size_t count) {
    double low = values[0];
    double high = values[0];
    int decimals = 0;
    for (size_t i = 0; i < count && decimals >= 0; i++) {
        if (!i || values[i] != values[i - 1])
            decimals = fixed_decimals_of(values[i], decimals);
        low = values[i] < low ? values[i] : low;
        high = op_larger(values[i], high);
    }
    if (decimals < 0 || op_larger(-low, high) * fixed_unit(decimals) >= INT32_MAX)
        return NOT_FIXED;
    return (fixed){fixed_units(low, decimals), fixed_units(high, decimals), decimals};
}
