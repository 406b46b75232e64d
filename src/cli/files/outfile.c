#include "cli/files/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/number.h"
#include "cli/files/permissions.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"

enum { MAX_WRITE_BYTES = 1 << 20 }; /* signals are checked between writes */
/* After a signal, a timer interrupts a blocked write twice a second. The write is abandoned if the
 * reader accepts nothing during this many interruptions. */
enum { MAX_STALLS = 3 };
enum { DESCRIPTOR_PATH_SIZE = 32, CRC_BYTES = 4096, MAX_HEADER_MEMBER = 512 };

static enum status fail_to_write(const struct outfile *file, struct error *err)
{
    if (errno == EPIPE && file->ffmpeg.process && !signals_caught())
        return fail(err, STATUS_IO, "%.400s: ffmpeg failed before the last frame", file->name);
    if (errno == EPIPE)
        signals_note_closed_pipe();
    return fail_on_file(err, file->name);
}

static enum status write_bytes(void *target, const uint8_t *bytes, size_t count, struct error *err)
{
    const struct outfile *file = target;
    const int descriptor = file->ffmpeg.process ? file->ffmpeg.input : file->descriptor;
    for (int stalls = 0; count > 0;) {
        if (signals_caught() && (!signals_held() || stalls == MAX_STALLS))
            return STATUS_STOPPED;
        const size_t piece = min_size(count, MAX_WRITE_BYTES);
        const ssize_t written = file->compressor ? gzwrite(file->compressor, bytes, (unsigned)piece)
                                                 : write(descriptor, bytes, piece);
        if (written > 0) {
            bytes += written;
            count -= (size_t)written;
            stalls = 0;
        } else if (file->compressor || (errno != EAGAIN && errno != EINTR)) {
            return fail_to_write(file, err);
        } else if (errno == EINTR || poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1) < 0) {
            stalls += signals_caught();
        }
    }
    return STATUS_OK;
}

static enum status open_direct(struct outfile *file, const char *path, struct error *err)
{
    file->descriptor = path ? open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC)
                            : fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (file->descriptor < 0)
        return fail_on_file(err, file->name);
    file->terminal = isatty(file->descriptor);
    return STATUS_OK;
}

static void descriptor_path(int descriptor, char path[DESCRIPTOR_PATH_SIZE])
{
    snprintf(path, DESCRIPTOR_PATH_SIZE, "/proc/self/fd/%d", descriptor);
}

/* Creates the file under its temporary name, or links an anonymous file to that name. */
static bool claim_name(struct outfile *file, mode_t mode)
{
    if (!file->anonymous) {
        file->descriptor = open(file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        return file->descriptor >= 0;
    }
    char path[DESCRIPTOR_PATH_SIZE];
    descriptor_path(file->descriptor, path);
    return linkat(AT_FDCWD, path, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

/* Finds an unused temporary name. It is in the same folder as the final name, since a rename cannot
 * cross file systems. */
static enum status name_temporary(struct outfile *file, mode_t mode, struct error *err)
{
    static long process;
    if (!process)
        process = getpid();
    for (unsigned attempt = 0;; attempt++) {
        const int length =
            snprintf(file->temporary, PATH_MAX, "%.*s.life-%ld-%u.tmp",
                     (int)path_folder_length(file->final), file->final, process, attempt);
        errno = ENAMETOOLONG;
        if (length < PATH_MAX && claim_name(file, mode))
            break;
        if (errno != EEXIST)
            return fail_on_file(err, file->name);
    }
    file->anonymous = false;
    signals_guard_file(file->temporary);
    return STATUS_OK;
}

/* Tries to create a file without a name. That needs Linux and a file system with O_TMPFILE, and
 * linking the file later needs /proc. */
static bool create_anonymous(struct outfile *file, mode_t mode)
{
#ifdef O_TMPFILE
    char folder[PATH_MAX], path[DESCRIPTOR_PATH_SIZE];
    file->descriptor =
        open(path_folder(file->final, folder), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (file->descriptor < 0)
        return false;
    descriptor_path(file->descriptor, path);
    if (access(path, F_OK) == 0)
        return true;
    close(file->descriptor);
#endif
    (void)file, (void)mode;
    return false;
}

static enum status open_replacement(struct outfile *file, const char *path, struct error *err)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    /* A rename would not respect a write-protected file. */
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return fail_on_file(err, path);
    TRY(path_follow_links(path, file->final, err));
    const mode_t mode = exists ? 0600 : 0666;
    file->anonymous = file->durable && create_anonymous(file, mode);
    if (!file->anonymous)
        TRY(name_temporary(file, mode, err));
    if (exists)
        permissions_inherit(file->descriptor, path, &old);
    return STATUS_OK;
}

/* Returns the CRC of up to CRC_BYTES bytes that end at offset `length`, or -1 if the file is
 * shorter than that. */
static int64_t crc_before(int descriptor, off_t length)
{
    uint8_t bytes[CRC_BYTES];
    const off_t count = min64(length, CRC_BYTES);
    if (pread(descriptor, bytes, (size_t)count, length - count) != count)
        return -1;
    return (int64_t)crc32(0, bytes, (unsigned)count);
}

static enum status open_for_appending(struct outfile *file, const char *path, struct file_end end,
                                      struct error *err)
{
    file->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file->descriptor < 0)
        return fail_on_file(err, path);
    const bool same_file = end.length > 0 && crc_before(file->descriptor, end.length) == end.crc;
    if (!same_file || ftruncate(file->descriptor, end.length) == 0)
        file->committed = lseek(file->descriptor, 0, SEEK_END);
    if (file->committed >= 0)
        return STATUS_OK;
    const enum status status = fail_on_file(err, path);
    close(file->descriptor);
    return status;
}

static enum status start_compressor(struct outfile *file, struct error *err)
{
    const int descriptor = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
        return fail_on_file(err, file->name);
    file->compressor = gzdopen(descriptor, "wb");
    if (file->compressor)
        return STATUS_OK;
    close(descriptor);
    return fail_out_of_memory(err);
}

/* Appends to the file if `end` is not NULL, and otherwise replaces it. */
static enum status open_file(struct outfile *file, const char *path, bool durable,
                             const struct file_end *end, struct error *err)
{
    output_init(&file->output, write_bytes, file);
    file->name = path ? path : "standard output";
    file->compressor = NULL;
    file->ffmpeg.process = 0;
    file->direct = !path || path_is_stream(path);
    file->durable = durable && !file->direct;
    file->terminal = file->anonymous = file->has_header = false;
    file->committed = -1;
    if (file->direct)
        TRY(open_direct(file, path, err));
    else
        TRY(end ? open_for_appending(file, path, *end, err) : open_replacement(file, path, err));
    const enum status status =
        path && path_split(path).gzip ? start_compressor(file, err) : STATUS_OK;
    return status == STATUS_OK ? status : outfile_close(file, status, err);
}

enum status outfile_open(struct outfile *file, const char *path, struct error *err)
{
    return open_file(file, path, false, NULL, err);
}

enum status outfile_open_durable(struct outfile *file, const char *path, struct error *err)
{
    return open_file(file, path, true, NULL, err);
}

enum status outfile_open_to_append(struct outfile *file, const char *path, struct file_end end,
                                   struct error *err)
{
    return open_file(file, path, false, &end, err);
}

enum status outfile_use_ffmpeg(struct outfile *file, enum container container, struct error *err)
{
    return ffmpeg_start(&file->ffmpeg, container, file->descriptor, !file->direct, err);
}

/* Makes a gzip member without compression, so that its size depends only on `*count`. */
static enum status store_as_gzip(const uint8_t *bytes, size_t *count,
                                 uint8_t member[MAX_HEADER_MEMBER], struct error *err)
{
    enum { GZIP_WINDOW_BITS = 16 + MAX_WBITS };
    z_stream stream = {
        .next_in = (Bytef *)bytes, .avail_in = (uInt)*count, .avail_out = MAX_HEADER_MEMBER};
    stream.next_out = member;
    if (deflateInit2(&stream, Z_NO_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return fail_out_of_memory(err);
    deflate(&stream, Z_FINISH);
    *count = stream.total_out;
    deflateEnd(&stream);
    return STATUS_OK;
}

/* Returns -1 for a pipe, and for a descriptor on which every write appends. */
static off_t rewritable_offset(int descriptor)
{
    return fcntl(descriptor, F_GETFL) & O_APPEND ? -1 : lseek(descriptor, 0, SEEK_CUR);
}

enum status outfile_set_header(struct outfile *file, const uint8_t *bytes, size_t count, bool *done,
                               struct error *err)
{
    const bool is_first = !file->has_header;
    if (is_first)
        file->header_offset = rewritable_offset(file->descriptor);
    file->has_header = true;
    *done = is_first || file->header_offset >= 0;
    if (file->header_offset < 0) {
        if (is_first)
            output_bytes(&file->output, bytes, count);
        return STATUS_OK;
    }
    uint8_t member[MAX_HEADER_MEMBER];
    if (file->compressor) {
        TRY(store_as_gzip(bytes, &count, member, err));
        bytes = member;
    }
    errno = ENOSPC; /* a short write sets no errno */
    const ssize_t written = is_first ? write(file->descriptor, bytes, count)
                                     : pwrite(file->descriptor, bytes, count, file->header_offset);
    return written == (ssize_t)count ? STATUS_OK : fail_to_write(file, err);
}

/* The compressor has a descriptor of its own, so the file stays open. */
static enum status finish_stream(struct outfile *file, enum status status, struct error *err)
{
    if (status == STATUS_OK)
        status = output_flush(&file->output, err);
    if (file->ffmpeg.process)
        status = ffmpeg_finish(&file->ffmpeg, file->name, status, err);
    if (file->compressor && gzclose(file->compressor) != Z_OK && status == STATUS_OK)
        return fail_to_write(file, err);
    return status;
}

/* The folder is not synced. A power cut may therefore undo the rename, but that leaves the old
 * file, which is complete. */
static enum status sync_to_disk(struct outfile *file, struct error *err)
{
    if (fsync(file->descriptor) != 0)
        return fail_to_write(file, err);
    return file->anonymous ? name_temporary(file, 0, err) : STATUS_OK;
}

enum status outfile_close(struct outfile *file, enum status status, struct error *err)
{
    status = finish_stream(file, status, err);
    if (status == STATUS_OK && file->durable)
        status = sync_to_disk(file, err);
    if (status != STATUS_OK && file->committed >= 0 &&
        ftruncate(file->descriptor, file->committed) != 0)
        status = fail_to_write(file, err);
    if (close(file->descriptor) != 0 && status == STATUS_OK)
        status = fail_to_write(file, err);
    if (file->direct || file->anonymous || file->committed >= 0)
        return status;
    if (status == STATUS_OK && rename(file->temporary, file->final) != 0)
        status = fail_on_file(err, file->name);
    if (status != STATUS_OK)
        unlink(file->temporary);
    signals_unguard_file(file->temporary);
    return status;
}

/* Ends the current gzip member, if any: a gzip file stays valid only if it is truncated between
 * members. */
enum status outfile_mark(struct outfile *file, off_t *mark, struct error *err)
{
    TRY(output_flush(&file->output, err));
    if (file->compressor && gzflush(file->compressor, Z_FINISH) != Z_OK)
        return fail_to_write(file, err);
    *mark = lseek(file->descriptor, 0, SEEK_CUR);
    return *mark < 0 ? fail_to_write(file, err) : STATUS_OK;
}

enum status outfile_commit(struct outfile *file, struct file_end *end, struct error *err)
{
    off_t length = 0;
    TRY(outfile_mark(file, &length, err));
    TRY(sync_to_disk(file, err));
    if (file->committed < 0) {
        if (rename(file->temporary, file->final) != 0)
            return fail_on_file(err, file->name);
        signals_unguard_file(file->temporary);
    }
    file->committed = length;
    *end = (struct file_end){length, max64(0, crc_before(file->descriptor, length))};
    return STATUS_OK;
}

enum status outfile_rewind(struct outfile *file, off_t mark, struct error *err)
{
    off_t end;
    TRY(outfile_mark(file, &end, err));
    if (ftruncate(file->descriptor, mark) != 0 || lseek(file->descriptor, mark, SEEK_SET) < 0)
        return fail_to_write(file, err);
    return STATUS_OK;
}
