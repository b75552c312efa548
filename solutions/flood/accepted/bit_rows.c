// A row is one 64-bit mask, so a minute is a few shifts for each row.
#include <stdint.h>
#include <stdio.h>

// Rows count from 1, between two empty ones.
static uint64_t dry[52], water[52], hedgehog[52], den[52];
static int rows, cols;

static void grow(uint64_t set[], const uint64_t allowed[]) {
    uint64_t above = 0;
    for (int r = 1; r <= rows; r++) {
        uint64_t row = set[r];
        set[r] |= (above | set[r + 1] | row << 1 | row >> 1) & allowed[r];
        above = row;
    }
}

int main(void) {
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 1; r <= rows; r++)
        for (int c = 0; c < cols; c++) {
            char square;
            if (scanf(" %c", &square) != 1) return 1;
            uint64_t bit = UINT64_C(1) << c;
            if (square == '.' || square == 'S') dry[r] |= bit;
            if (square == '*') water[r] |= bit;
            if (square == 'S') hedgehog[r] |= bit;
            if (square == 'D') den[r] |= bit;
        }
    for (int minute = 1; minute <= rows * cols; minute++) {
        uint64_t safe[52];
        grow(water, dry);
        for (int r = 1; r <= rows; r++) safe[r] = (dry[r] & ~water[r]) | den[r];
        grow(hedgehog, safe);
        for (int r = 1; r <= rows; r++) {
            hedgehog[r] &= safe[r];
            if (hedgehog[r] & den[r]) {
                printf("%d\n", minute);
                return 0;
            }
        }
    }
    puts("KAKTUS");
    return 0;
}
