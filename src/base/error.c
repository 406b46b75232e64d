#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_describe(struct error *err, struct location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    err->location = location;
    err->over_budget = false;
}
