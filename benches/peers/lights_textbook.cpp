// The textbook answer to acwing-95: try each of the 32 first rows on a copy of the char array,
// and press under every light that is still off.
#include <cstdio>
#include <cstring>

namespace {

constexpr int kSide = 5;
constexpr int kMostPresses = 6;
using Board = char[kSide][kSide + 1];

void press(Board board, int row, int column) {
    static const int down[] = {0, -1, 1, 0, 0}, across[] = {0, 0, 0, -1, 1};
    for (int i = 0; i < 5; ++i) {
        int r = row + down[i], c = column + across[i];
        if (r >= 0 && r < kSide && c >= 0 && c < kSide) board[r][c] ^= 1;
    }
}

int fewest_presses(const Board start) {
    int fewest = kMostPresses + 1;
    for (int first_row = 0; first_row < 1 << kSide; ++first_row) {
        Board board;
        std::memcpy(board, start, sizeof board);
        int presses = 0;
        for (int row = 0; row < kSide; ++row) {
            for (int column = 0; column < kSide; ++column) {
                if (row == 0 ? first_row >> column & 1 : board[row - 1][column] == '0') {
                    press(board, row, column);
                    ++presses;
                }
            }
        }
        if (presses < fewest && !std::strchr(board[kSide - 1], '0')) fewest = presses;
    }
    return fewest > kMostPresses ? -1 : fewest;
}

}  // namespace

int main() {
    int boards;
    if (std::scanf("%d", &boards) != 1) return 1;
    while (boards--) {
        Board board;
        for (auto& row : board) {
            if (std::scanf("%5s", row) != 1) return 1;
        }
        std::printf("%d\n", fewest_presses(board));
    }
}
