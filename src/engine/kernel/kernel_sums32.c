#define SUM_BITS 32
#include "engine/kernel/running_sums.h"
