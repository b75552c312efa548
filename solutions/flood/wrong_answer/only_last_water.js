// Bug: each * overwrites the one before it, so only the last one spreads.
const map = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).slice(2).map((row) => [...row]);

let water, start;
map.forEach((row, y) => row.forEach((ch, x) => {
  if (ch === "*") water = [y, x, 0];
  if (ch === "S") start = [y, x, 0];
}));

function search(queue) {
  for (const [y, x, time] of queue) {
    for (const [ny, nx] of [[y - 1, x], [y + 1, x], [y, x - 1], [y, x + 1]]) {
      const ch = map[ny]?.[nx];
      if (ch === "D" && map[y][x] === "S") return time + 1;
      if (ch === ".") {
        map[ny][nx] = map[y][x];
        queue.push([ny, nx, time + 1]);
      }
    }
  }
  return "KAKTUS";
}

console.log(String(search(water ? [water, start] : [start])));
