// A bot that takes the first empty cell. Put your strategy in chooseMove.
#include <iostream>
#include <string>

// cells holds X, O and ., row by row. Returns an index into it.
int chooseMove(const std::string& cells, char side) {
    return static_cast<int>(cells.find('.'));
}

int main() {
    std::string rows, connect;  // connect is "3", or "=5" in a game with --exact
    char side;
    while (std::cin >> rows >> side >> connect) {
        std::string cells;
        for (char c : rows) {
            if (c != '/') cells += c;
        }
        std::cout << chooseMove(cells, side) + 1 << std::endl;  // endl flushes
    }
}
