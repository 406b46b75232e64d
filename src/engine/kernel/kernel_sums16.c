#define SUM_BITS 16
#include "engine/kernel/running_sums.h"
