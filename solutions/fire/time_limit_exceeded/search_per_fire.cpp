// Bug: every F gets a search of the whole maze to itself.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int INF = 1e9;

// Distances from one square. A square is entered only before its limit.
vector<int> bfs(int from, int w, const string& s, const vector<int>& limit) {
    vector<int> d(s.size(), INF), q{from};
    d[from] = 0;
    for (size_t i = 0; i < q.size(); i++) {
        int u = q[i];
        if (s[u] == ' ') continue;
        for (int v : {u - 1, u + 1, u - w, u + w})
            if (s[v] != '#' && d[v] == INF && (s[v] == ' ' || d[u] + 1 < limit[v])) d[v] = d[u] + 1, q.push_back(v);
    }
    return d;
}

int main() {
    int t, h, w;
    cin >> t;
    for (int tc = 1; tc <= t; tc++) {
        cin >> h >> w;
        w += 2;
        string s((h + 2) * w, ' '), row;
        for (int i = 1; i <= h; i++) cin >> row, s.replace(i * w + 1, row.size(), row);
        vector<int> none(s.size(), INF), burn = none;
        for (size_t f = 0; f < s.size(); f++) {
            if (s[f] != 'F') continue;
            vector<int> d = bfs(f, w, s, none);
            for (size_t i = 0; i < s.size(); i++) burn[i] = min(burn[i], d[i]);
        }
        vector<int> d = bfs(s.find('J'), w, s, burn);
        int ans = INF;
        for (size_t i = 0; i < s.size(); i++)
            if (s[i] == ' ') ans = min(ans, d[i]);
        cout << "Case " << tc << ": " << (ans == INF ? "IMPOSSIBLE" : to_string(ans)) << endl;
    }
}
