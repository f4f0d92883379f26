/* A second route for the catalogue of formulas. It shares no code with boardproof.
 *
 *     strips PIECE PROBLEM WIDTH LENGTH
 *
 * For each n up to LENGTH it prints n, the optimum on WIDTH x n (or -1 if there is no placement),
 * and the number of optimal placements modulo 2^64.
 *
 * The squares are decided one by one, column after column. A state holds, for the squares within
 * reach of the current one, how much more weight each needs from its neighbours.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { uint64_t ways; int size; unsigned char need[]; } State;
typedef struct { char *states; size_t count; uint32_t *slots; size_t room; } Table;

static const char *piece;
static int width, reach, window; /* need[reach] is that of the current square */
static int demand = 1, dominating = 1, independent, serves_itself = 1, sign = 1;
static size_t bytes;

static int attacks(int rows, int columns) {
    rows = abs(rows), columns = abs(columns);
    if (!strcmp(piece, "wazir")) return rows + columns == 1;
    if (!strcmp(piece, "king")) return rows + columns > 0 && rows <= 1 && columns <= 1;
    if (!strcmp(piece, "knight")) return rows * columns == 2;
    return rows > 0 && rows == columns;
}

/* Whether a piece in this row attacks the square so many places later. */
static int joined(int row, int offset) {
    int far = width * (width + 2) * 2, other = far + row + offset;
    return attacks(other % width - row, other / width - far / width);
}

static State *at(Table *table, size_t index) { return (State *)(table->states + index * bytes); }

static void clear(Table *table, size_t most) {
    table->count = 0, table->room = 2 * most + 1;
    free(table->slots);
    table->slots = calloc(table->room, sizeof *table->slots);
    table->states = realloc(table->states, most * bytes + 1);
    if (!table->slots || !table->states) exit(3);
}

static void keep_better(State *best, int size, uint64_t ways) {
    if (sign * size < sign * best->size) best->size = size, best->ways = 0;
    if (size == best->size) best->ways += ways;
}

static void add(Table *table, const unsigned char *need, int size, uint64_t ways) {
    uint64_t hash = 0;
    for (int i = 0; i < window; i++) hash = (hash + need[i] + 1) * 0x9E3779B97F4A7C15u;
    size_t slot = (hash >> 16) % table->room;
    for (; table->slots[slot]; slot = (slot + 1) % table->room) {
        State *state = at(table, table->slots[slot] - 1);
        if (!memcmp(state->need, need, window)) return keep_better(state, size, ways);
    }
    State *state = at(table, table->count);
    table->slots[slot] = ++table->count;
    memcpy(state->need, need, window);
    state->size = size, state->ways = ways;
}

static void decide(Table *old, Table *new, int row) {
    unsigned char served[window], closed[window], need[window + 1];
    for (int i = 0; i < window; i++) {
        served[i] = i == reach ? serves_itself : joined(row, i - reach);
        closed[i] = i <= reach; /* it is decided, and so are all its neighbours */
        int its_row = (row + i - reach + window * width) % width;
        for (int later = 1; later <= reach && dominating; later++)
            if (i + later > reach && joined(its_row, later)) closed[i] = 0;
    }
    clear(new, old->count * (demand + 1));
    for (size_t index = 0; index < old->count; index++) {
        State *state = at(old, index);
        int most = independent && !state->need[reach] ? 0 : demand;
        for (int weight = 0; weight <= most; weight++) {
            int possible = 1;
            for (int i = 0; i < window; i++) {
                int left = state->need[i] - weight * served[i];
                if (left > 0 && closed[i] && dominating) possible = 0;
                need[i] = left > 0 && !closed[i] ? left : 0;
            }
            need[window] = demand;
            if (possible) add(new, need + 1, state->size + weight, state->ways);
        }
    }
}

static void report(Table *table, int length) {
    State best = {0, -1};
    for (size_t index = 0; index < table->count; index++) {
        State *state = at(table, index);
        int waiting = 0;
        for (int i = 0; i < reach; i++) waiting |= state->need[i];
        if (waiting) continue;
        if (best.size < 0) best.size = state->size;
        keep_better(&best, state->size, state->ways);
    }
    printf("%d %d %llu\n", length, best.size, (unsigned long long)best.ways);
}

int main(int count, char **words) {
    if (count != 5) return fprintf(stderr, "usage: strips PIECE PROBLEM WIDTH LENGTH\n"), 2;
    const char *problem = words[2];
    piece = words[1], width = atoi(words[3]);
    if (!strcmp(problem, "total-domination")) serves_itself = 0;
    else if (!strcmp(problem, "independent-domination")) independent = 1;
    else if (!strcmp(problem, "independence")) independent = 1, dominating = 0, sign = -1;
    else if (!strcmp(problem, "integer-2-domination")) demand = 2;
    else if (strcmp(problem, "domination")) return fprintf(stderr, "unknown problem\n"), 2;

    for (int row = 0; row < width; row++)
        for (int offset = 1; offset <= width * (width + 2); offset++)
            if (joined(row, offset) && offset > reach) reach = offset;
    window = 2 * reach + 1;
    bytes = (sizeof(State) + window + 7) / 8 * 8;

    Table tables[2] = {{0}};
    unsigned char start[window];
    for (int i = 0; i < window; i++) start[i] = i < reach ? 0 : demand;
    clear(&tables[0], 1);
    add(&tables[0], start, 0, 1);
    for (int square = 0; square < width * atoi(words[4]); square++) {
        decide(&tables[square % 2], &tables[(square + 1) % 2], square % width);
        if ((square + 1) % width == 0) report(&tables[(square + 1) % 2], (square + 1) / width);
    }
    return 0;
}
