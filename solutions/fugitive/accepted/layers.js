// A breadth-first search, one layer an hour, that removes each pipe as it is reached.
const OPENS = ["", "UDLR", "UD", "LR", "UR", "DR", "DL", "UL"];
const MOVES = { U: [-1, 0, "D"], D: [1, 0, "U"], L: [0, -1, "R"], R: [0, 1, "L"] };

function count(sewer, row, col, lastHour) {
  const take = (r, c) => {
    const pipe = OPENS[sewer[r][c]];
    sewer[r][c] = 0;
    return { r, c, pipe };
  };
  let layer = [take(row, col)];
  let total = 1;
  for (let hour = 2; hour <= lastHour; hour++) {
    const next = [];
    for (const { r, c, pipe } of layer) {
      for (const side of pipe) {
        const [dr, dc, back] = MOVES[side];
        if (OPENS[sewer[r + dr]?.[c + dc] ?? 0].includes(back)) next.push(take(r + dr, c + dc));
      }
    }
    layer = next;
    total += next.length;
  }
  return total;
}

const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
let cursor = 1;
const read = (n) => numbers.slice(cursor, (cursor += n));
for (let n = 1; n <= numbers[0]; n++) {
  const [rows, cols, row, col, lastHour] = read(5);
  const sewer = Array.from({ length: rows }, () => read(cols));
  console.log(`#${n} ${count(sewer, row, col, lastHour)}`);
}
