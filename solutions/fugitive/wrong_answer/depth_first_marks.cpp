// Bug: a depth-first search marks squares for good, even those that it reached the long way round.
#include <iostream>
#include <string>
#include <vector>

const std::string SIDES[] = {"", "NSWE", "NS", "WE", "NE", "SE", "SW", "NW"};
std::vector<std::vector<int>> grid;

int dfs(int r, int c, char needs, int hours) {
    const std::string& sides = SIDES[grid[r][c]];
    if (hours == 0 || (needs && sides.find(needs) == std::string::npos)) return 0;
    grid[r][c] = 0;
    int total = 1;
    for (char s : sides) {
        if (s == 'N') total += dfs(r - 1, c, 'S', hours - 1);
        if (s == 'S') total += dfs(r + 1, c, 'N', hours - 1);
        if (s == 'W') total += dfs(r, c - 1, 'E', hours - 1);
        if (s == 'E') total += dfs(r, c + 1, 'W', hours - 1);
    }
    return total;
}

int main() {
    int t, n, m, r, c, l;
    std::cin >> t;
    for (int tc = 1; tc <= t; tc++) {
        std::cin >> n >> m >> r >> c >> l;
        grid.assign(n + 2, std::vector<int>(m + 2));
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= m; j++) std::cin >> grid[i][j];
        std::cout << '#' << tc << ' ' << dfs(r + 1, c + 1, 0, l) << '\n';
    }
}
