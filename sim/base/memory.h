/* Growing lists, and arenas for what is freed all at once. */
#ifndef SIM_BASE_MEMORY_H
#define SIM_BASE_MEMORY_H

#include <geevo/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For qsort. */
static inline int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

/* A growing list; all zeros is empty, and free(list.items) releases it. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        size_t count, capacity;                                                                    \
    }

/* Both are false when memory runs out, and leave the list as it was. */
#define LIST_RESERVE(list, wanted)                                                                 \
    ((list).items = memory_grow((list).items, &(list).capacity, (wanted), sizeof *(list).items),   \
     (list).items != NULL && (list).capacity >= (wanted))
#define LIST_PUSH(list, ...)                                                                       \
    (LIST_RESERVE(list, (list).count + 1) && ((list).items[(list).count++] = (__VA_ARGS__), true))

/* Returns the block, moved or not; `capacity` grows only on success. */
void *memory_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);
/* calloc that never answers an empty request with NULL. */
void *memory_zeroed(size_t count, size_t item_size);

/* Zeroed, and on cache lines of its own, so that one thread's writes do not stall another's. */
void *memory_apart(size_t count, size_t item_size);

/* Copies a caller's options over `defaults`, as far as the caller's version of the struct goes.
 * Both start with their size; `given` may be NULL. A new field must start beyond the struct's old
 * size, not in its padding, which older callers leave undefined. */
bool options_adopt(void *defaults, const void *given, geevo_log *log);

/* All zeros is an empty arena. */
typedef struct arena {
    struct arena_block *last;
    size_t used, size;
} arena;

/* Zeroed memory that lives until arena_free; NULL when memory runs out. */
void *arena_take(arena *pool, size_t count, size_t item_size);
char *arena_text(arena *pool, const char *text);
char *arena_slice(arena *pool, const char *text, size_t length);
char *arena_format(arena *pool, const char *format, ...) __attribute__((format(printf, 2, 3)));
void arena_free(arena *pool);

#endif
