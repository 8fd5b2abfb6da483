#include "geevo/cli/bundle.h"

#include "geevo/cli/guard.h"
#include "geevo/cli/output.h"

bool cli_reserve_sheets(cli_call *call, const char *output, bundle *all) {
    bool ok = bundle_close(all, call->log);
    for (size_t i = 0; ok && i < all->files.count; i++)
        ok = !all->sources.items[i] ||
             guard_reserve_economy(call, output, all->files.items[i].path, all->sources.items[i]);
    return ok;
}

bool cli_write_bundle(cli_call *call, const char *output, bundle *all, bool is_reserved) {
    bool ok = is_reserved ? bundle_close(all, call->log) : cli_reserve_sheets(call, output, all);
    bool is_spared = false;
    for (size_t i = 0; ok && i < all->files.count; i++) {
        ok = guard_admit(call, output, all->files.items[i].path);
        is_spared = cli_spares(call, all->files.items[i].path) || is_spared;
    }
    all->files.count = is_spared ? 0 : all->files.count;
    if (ok && all->files.count && cli_is_standard_stream(output))
        return cli_write_bytes(call, output, all->files.items[0].bytes, all->files.items[0].length);
    return ok && (is_spared || !cli_is_folder(output) || output_make_folder(output, call->log)) &&
           bundle_write(all, call->log);
}

bool cli_write_economy(cli_call *call, const char *output, const geevo_economy *economy,
                       const file_format *format, const char *path, text_buffer *copy) {
    bundle all = {0};
    const bool done = bundle_add(&all, economy, format, path,
                                 path == output ? BUNDLE_CHANGED : BUNDLE_WHOLE, call->log) &&
                      cli_write_bundle(call, output, &all, false);
    if (done && copy && all.files.count)
        text_add_slice(copy, all.files.items[0].bytes, all.files.items[0].length);
    bundle_free(&all);
    return done;
}
