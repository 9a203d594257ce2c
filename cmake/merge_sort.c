// Stands in for qsort in Qhull. The order of equal keys decides which facets Qhull merges first, and its comparisons
// never report a tie, so only one algorithm gives the hulls that glibc's qsort does: a top-down merge sort.
#include <stdlib.h>
#include <string.h>

typedef int (*Compare)(const void*, const void*);

static void sortWith(char* scratch, char* items, size_t count, size_t size, Compare compare) {
    if (count < 2) return;
    char* const middle = items + count / 2 * size;
    char* const end = items + count * size;
    sortWith(scratch, items, count / 2, size, compare);
    sortWith(scratch, middle, count - count / 2, size, compare);
    // When the left half runs out, the rest of the right is already in its place.
    char* out = scratch;
    for (const char *left = items, *right = middle; left != middle; out += size) {
        const char** const next = right == end || compare(left, right) <= 0 ? &left : &right;
        memcpy(out, *next, size);
        *next += size;
    }
    memcpy(items, scratch, (size_t)(out - scratch));
}

void sinew_merge_sort(void* items, size_t count, size_t size, Compare compare) {
    char* const scratch = malloc(count * size);
    if (scratch == NULL) {
        qsort(items, count, size, compare);
        return;
    }
    sortWith(scratch, items, count, size, compare);
    free(scratch);
}
