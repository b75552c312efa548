// One search times the fire, and a second moves Jane through squares not yet alight.
#include <climits>
#include <iostream>
#include <string>
#include <vector>

int rows, cols;
std::string maze;

// The minute at which each square is reached from `source`, always before its deadline.
std::vector<int> search(char source, const std::vector<int>& deadline) {
    std::vector<int> minute(maze.size(), INT_MAX), queue;
    for (int i = 0; i < rows * cols; i++)
        if (maze[i] == source) minute[i] = 0, queue.push_back(i);
    for (size_t head = 0; head < queue.size(); head++) {
        int at = queue[head], next = minute[at] + 1;
        auto enter = [&](int to) {
            if (maze[to] != '#' && minute[to] == INT_MAX && next < deadline[to])
                minute[to] = next, queue.push_back(to);
        };
        if (at >= cols) enter(at - cols);
        if (at + cols < rows * cols) enter(at + cols);
        if (at % cols > 0) enter(at - 1);
        if (at % cols < cols - 1) enter(at + 1);
    }
    return minute;
}

int main() {
    std::ios::sync_with_stdio(false);
    int cases;
    std::cin >> cases;
    for (int n = 1; n <= cases; n++) {
        std::cin >> rows >> cols;
        maze.clear();
        std::string row;
        for (int r = 0; r < rows; r++) std::cin >> row, maze += row;
        auto jane = search('J', search('F', std::vector<int>(maze.size(), INT_MAX)));
        int best = INT_MAX;
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++)
                if (r == 0 || c == 0 || r == rows - 1 || c == cols - 1) best = std::min(best, jane[r * cols + c]);
        std::cout << "Case " << n << ": " << (best == INT_MAX ? "IMPOSSIBLE" : std::to_string(best + 1)) << '\n';
    }
}
