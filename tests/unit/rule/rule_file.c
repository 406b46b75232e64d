/* Rule files. The tree of a random table is compared with a plain interpreter of that table. */
#include <stdio.h>
#include <string.h>

#include "rule/rule_file.h"
#include "support/support.h"
