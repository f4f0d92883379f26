/* Lists the smallest sets of vertices that cover every target, by branch and bound.

   The input has a line for each vertex: the number of its orbit under some symmetries, how many
   targets it covers, and those. All are numbered from 0, without gaps, and are below 256. The output
   has a line for each set that it finds. Every smallest set is the image of one of those, since a
   set's first orbit is taken to hold that orbit's first vertex. */

#include <stdint.h>
#include <stdio.h>

#define MOST 256
#define WORDS (MOST / 64)
#define WHOLE (1 << 20)    /* one vertex, in the units of a share */
#define LONG_WAY 10        /* vertices to go, from which shares are worth working out */

typedef struct { uint64_t word[WORDS]; } Set;
#define HAS(set, i) ((set).word[(i) / 64] >> (i) % 64 & 1)
#define FLIP(set, i) ((set).word[(i) / 64] ^= (uint64_t)1 << (i) % 64)
#define EACH(i, set) for (int w_##i = 0, i; w_##i < WORDS; w_##i++) \
    for (uint64_t r_##i = (set).word[w_##i]; r_##i && (i = 64 * w_##i + __builtin_ctzll(r_##i), 1); r_##i &= r_##i - 1)

static Set covers[MOST], covered_by[MOST];
static int chosen[MOST], size, found;

static Set both(Set a, Set b) {
    for (int w = 0; w < WORDS; w++) a.word[w] &= b.word[w];
    return a;
}

static Set without(Set a, Set b) {
    for (int w = 0; w < WORDS; w++) a.word[w] &= ~b.word[w];
    return a;
}

static int count(Set s) {
    int total = 0;
    for (int w = 0; w < WORDS; w++) total += __builtin_popcountll(s.word[w]);
    return total;
}

/* Gives each open target a share, so that no vertex covers more than a whole. The vertices to come
   must cover all the shares, so those that would waste too much are dropped. */
static Set by_shares(Set open, Set allowed, const int *gain, int room) {
    int share[MOST], load[MOST] = {0}, spare = room * WHOLE;
    EACH(t, open) {
        int most = 1;
        Set options = both(covered_by[t], allowed);
        EACH(v, options) if (gain[v] > most) most = gain[v];
        share[t] = WHOLE / most;
        EACH(v, options) load[v] += share[t];
    }
    EACH(t, open) {
        int more = WHOLE;
        Set options = both(covered_by[t], allowed);
        EACH(v, options) if (WHOLE - load[v] < more) more = WHOLE - load[v];
        EACH(v, options) load[v] += more;
        spare -= share[t] + more;
    }
    Set kept = {{0}};
    EACH(v, allowed) if (WHOLE - load[v] <= spare) FLIP(kept, v);
    return kept;
}

/* Lists the covers by `room` more vertices, given that fewer will not do. */
static void extend(Set open, Set allowed, int room) {
    int missing = count(open), gain[MOST], most = 0;
    if (!missing) {
        for (int i = 0; i < size; i++) printf("%d%c", chosen[i], i + 1 < size ? ' ' : '\n');
        found = 1;
    }
    if (!missing || !room) return;
    EACH(v, allowed) {
        gain[v] = count(both(covers[v], open));
        if (gain[v] > most) most = gain[v];
    }
    if (most * room < missing) return;
    int gaining[MOST + 1] = {0}, left = room - 1, least = missing;
    EACH(v, allowed) gaining[gain[v]]++;
    for (int each = most; each && left; each--)
        for (; gaining[each] && left; gaining[each]--, left--) least -= each;
    Set useful = {{0}}, branches = {{0}};  /* some vertex to come gains the average or more */
    EACH(v, allowed) if (gain[v] && gain[v] >= least) FLIP(useful, v);
    if (room >= LONG_WAY) useful = by_shares(open, useful, gain, room);
    EACH(v, useful) if (gain[v] * room >= missing) FLIP(branches, v);
    int fewest = count(branches);
    EACH(t, open) {
        Set options = both(covered_by[t], useful);
        if (count(options) < fewest) branches = options, fewest = count(options);
    }
    for (; fewest; fewest--) {
        int best = -1;
        EACH(v, branches) if (best < 0 || gain[v] > gain[best]) best = v;
        FLIP(branches, best), FLIP(useful, best);
        chosen[size - room] = best;
        extend(without(open, covers[best]), useful, room - 1);
    }
}

int main(void) {
    Set everything = {{0}}, targets = {{0}};
    unsigned orbit[MOST], vertices = 0, own, degree, t;
    for (; scanf("%u %u", &own, &degree) == 2; vertices++) {
        if (vertices == MOST) return 2;
        orbit[vertices] = own, FLIP(everything, vertices);
        while (degree--) {
            if (scanf("%u", &t) != 1 || t >= MOST) return 2;
            FLIP(covers[vertices], t), FLIP(covered_by[t], vertices);
            if (!HAS(targets, t)) FLIP(targets, t);
        }
    }
    for (size = 1; !found && size <= (int)vertices; size++) {
        Set allowed = everything;
        for (own = 0; own < vertices; own++) {
            int is_first = 1;
            EACH(v, everything) if (orbit[v] == own) {
                FLIP(allowed, v);
                chosen[0] = v;
                if (is_first) extend(without(targets, covers[v]), allowed, size - 1);
                is_first = 0;
            }
        }
    }
    return 0;
}
