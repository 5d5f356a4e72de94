// The textbook answer to zoj-1002: keep building on the free cell that blocks the fewest free
// cells. It is right on every map up to 4x4, and wrong on some from 5x5 up.
#include <iostream>

namespace {

constexpr int kLargestSide = 16;
int side;
char map[kLargestSide][kLargestSide];

// Calls `visit` on each free cell in a line of fire from the given one.
template <typename Visit>
void shoot(int row, int column, Visit visit) {
    static const int down[] = {-1, 1, 0, 0}, across[] = {0, 0, -1, 1};
    for (int i = 0; i < 4; ++i) {
        int r = row + down[i], c = column + across[i];
        while (r >= 0 && r < side && c >= 0 && c < side && map[r][c] != 'X') {
            if (map[r][c] == '.') visit(map[r][c]);
            r += down[i];
            c += across[i];
        }
    }
}

bool build_one() {
    int fewest = 2 * kLargestSide, best_row = -1, best_column = -1;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            if (map[row][column] != '.') continue;
            int blocked = 0;
            shoot(row, column, [&](char&) { ++blocked; });
            if (blocked < fewest) fewest = blocked, best_row = row, best_column = column;
        }
    }
    if (best_row < 0) return false;
    map[best_row][best_column] = 'R';
    shoot(best_row, best_column, [](char& cell) { cell = '*'; });
    return true;
}

}  // namespace

int main() {
    while (std::cin >> side && side > 0 && side <= kLargestSide) {
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) std::cin >> map[row][column];
        }
        int built = 0;
        while (build_one()) ++built;
        std::cout << built << '\n';
    }
}
