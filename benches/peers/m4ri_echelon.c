/* Times M4RI's echelon form of a square matrix over GF(2).
 * Input: the side, then a row of 0 and 1 on each line. Output: the rank, then the seconds of each run. */
#include <m4ri/m4ri.h>
#include <stdio.h>
#include <time.h>

enum { RUNS = 9 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(void) {
    int side;
    if (scanf("%d", &side) != 1) return 1;
    mzd_t *matrix = mzd_init(side, side);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            char digit;
            if (scanf(" %c", &digit) != 1) return 1;
            mzd_write_bit(matrix, row, column, digit == '1');
        }
    }
    for (int run = 0; run < RUNS; run++) {
        mzd_t *copy = mzd_copy(NULL, matrix);
        double start = now();
        /* Not the reduced form: this is the cheaper call, and all that solving needs. */
        int rank = mzd_echelonize(copy, 0);
        double seconds = now() - start;
        if (run == 0) printf("%d\n", rank);
        printf("%f\n", seconds);
        mzd_free(copy);
    }
    return 0;
}
