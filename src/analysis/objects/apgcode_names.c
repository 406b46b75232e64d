/* Looks objects up in data/names.tsv. */
#include "analysis/objects/apgcode.h"

#include <stdlib.h>
#include <string.h>

#include "pattern/builtin_table.h"

static int compare_apgcodes(const void *apgcode, const void *item)
{
    const struct named_object *object = item;
    return strcmp(apgcode, builtin_strings + object->apgcode);
}

const char *apgcode_name(const char *apgcode)
{
    const struct named_object *object =
        bsearch(apgcode, named_objects, named_object_count, sizeof *object, compare_apgcodes);
    return object ? builtin_strings + object->name : NULL;
}
