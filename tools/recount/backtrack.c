/* Counts sets of vertices that cover targets, by plain backtracking.

   Usage: backtrack irredundant|minimal. The input is pairs "vertex target", each meaning
   that the vertex covers the target. Both are numbered from 0, without gaps, and are below 128. */

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef unsigned __int128 Set;
#define ONE(i) ((Set)1 << (i))
#define EACH(i, set) for (Set rest_##i = (set), i; rest_##i && (i = first(rest_##i), 1); rest_##i &= rest_##i - 1)

static Set covers[128], covered_by[128];

static int first(Set s) {
    return (uint64_t)s ? __builtin_ctzll(s) : 64 + __builtin_ctzll(s >> 64);
}

static int size(Set s) { return __builtin_popcountll(s) + __builtin_popcountll(s >> 64); }

/* The allowed vertices that cover one open target, for the target that has fewest. */
static Set fewest(Set open, Set allowed) {
    Set best = allowed;
    int least = 129;
    EACH(t, open) {
        int here = size(covered_by[t] & allowed);
        if (here < least) least = here, best = covered_by[t] & allowed;
        if (least <= 1) break;
    }
    return best;
}

/* The vertices that cover all of these targets. */
static Set covering_all(Set targets) {
    Set found = ~(Set)0;
    EACH(t, targets) found &= covered_by[t];
    return found;
}

/* Sets in which each member covers a target that no other does; if `whole`, only those that cover
   every target. own[i] holds such targets of the i-th of the k members so far. No allowed vertex
   covers all of an own[i]. */
static uint64_t irredundant(int whole, Set open, Set allowed, const Set *own, int k) {
    if (!open) return 1;
    uint64_t total = !whole;
    Set next[128];
    EACH(v, whole ? fewest(open, allowed) : allowed) {
        allowed &= ~ONE(v);
        if (!(next[k] = covers[v] & open)) continue;
        if (next[k] == open) {
            total++;
            continue;
        }
        Set barred = covering_all(next[k]);
        for (int i = 0; i < k; i++)
            if ((next[i] = own[i] & ~covers[v]) != own[i]) barred |= covering_all(next[i]);
        total += irredundant(whole, open & ~covers[v], allowed & ~barred, next, k + 1);
    }
    return total;
}

int main(int argc, char **argv) {
    Set vertices = 0, targets = 0;
    unsigned v, t;
    if (argc != 2) return 2;
    while (scanf("%u %u", &v, &t) == 2) {
        if (v > 127 || t > 127) return 2;
        covers[v] |= ONE(t), covered_by[t] |= ONE(v);
        vertices |= ONE(v), targets |= ONE(t);
    }
    uint64_t total = irredundant(!strcmp(argv[1], "minimal"), targets, vertices, NULL, 0);
    printf("%" PRIu64 "\n", total);
    return 0;
}
