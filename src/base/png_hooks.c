#include "base/png_hooks.h"

static png_voidp allocate(png_structp png, png_alloc_size_t bytes)
{
    struct png_hooks *hooks = png_get_mem_ptr(png);
    void *memory = budget_alloc(hooks->budget, bytes, 1, hooks->err);
    if (!memory)
        hooks->status = STATUS_LIMIT;
    return memory;
}

static void release(png_structp png, png_voidp memory)
{
    (void)png;
    budget_free(memory);
}

static void on_error(png_structp png, png_const_charp message)
{
    struct png_hooks *hooks = png_get_error_ptr(png);
    if (hooks->status == STATUS_OK)
        hooks->status =
            fail(hooks->err, hooks->complaint_status, "%s: %s", hooks->complaint_prefix, message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

enum status png_hooks_start(struct png_hooks *hooks, __typeof__(png_create_read_struct_2) *create,
                            png_structp *png, png_infop *info)
{
    *png = create(PNG_LIBPNG_VER_STRING, hooks, on_error, ignore_warning, hooks, allocate, release);
    *info = png_create_info_struct(*png);
    if (!*info && hooks->status == STATUS_OK)
        return fail(hooks->err, STATUS_IO, "the installed libpng does not match this program");
    return hooks->status;
}
