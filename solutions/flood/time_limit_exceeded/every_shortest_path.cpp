// Bug: the depth-first search goes on from a square reached in equal time, so it walks every shortest path.
#include <algorithm>
#include <iostream>

const int FAR = 9999;
char land[52][52];
int wet[52][52], best[52][52], answer = FAR;

void pour() {
    for (bool changed = true; changed;) {
        changed = false;
        for (int r = 1; r <= 50; r++)
            for (int c = 1; c <= 50; c++) {
                if (land[r][c] != '.' && land[r][c] != 'S') continue;
                int t = 1 + std::min({wet[r - 1][c], wet[r + 1][c], wet[r][c - 1], wet[r][c + 1]});
                if (t < wet[r][c]) wet[r][c] = t, changed = true;
            }
    }
}

void walk(int r, int c, int t) {
    if (!land[r][c] || land[r][c] == 'X' || t >= wet[r][c] || t > best[r][c]) return;
    best[r][c] = t;
    if (land[r][c] == 'D') answer = std::min(answer, t);
    walk(r + 1, c, t + 1), walk(r - 1, c, t + 1), walk(r, c + 1, t + 1), walk(r, c - 1, t + 1);
}

int main() {
    int R, C, sr = 0, sc = 0;
    std::cin >> R >> C;
    for (int r = 0; r < 52; r++)
        for (int c = 0; c < 52; c++) {
            if (r >= 1 && r <= R && c >= 1 && c <= C) std::cin >> land[r][c];
            if (land[r][c] == 'S') sr = r, sc = c;
            wet[r][c] = land[r][c] == '*' ? 0 : FAR;
            best[r][c] = FAR;
        }
    pour();
    walk(sr, sc, 0);
    if (answer == FAR) std::cout << "KAKTUS\n";
    else std::cout << answer << "\n";
}
