// Bug: the hour is checked only after a move, so he moves even when L is 1.
const input = require("fs").readFileSync(0, "utf8").match(/\d+/g).map(Number).reverse();
const mask = [0, 15, 3, 12, 9, 10, 6, 5];

for (let t = 1, cases = input.pop(); t <= cases; t++) {
  const n = input.pop(), m = input.pop(), start = input.pop() * m + input.pop(), limit = input.pop();
  const pipe = Array.from({ length: n * m }, () => mask[input.pop()]);
  const found = new Set([start]);
  let hour = 1;
  do {
    for (const p of [...found]) {
      if (pipe[p] & 1 && p >= m && pipe[p - m] & 2) found.add(p - m);
      if (pipe[p] & 2 && p + m < n * m && pipe[p + m] & 1) found.add(p + m);
      if (pipe[p] & 4 && p % m > 0 && pipe[p - 1] & 8) found.add(p - 1);
      if (pipe[p] & 8 && p % m < m - 1 && pipe[p + 1] & 4) found.add(p + 1);
    }
  } while (++hour < limit);
  console.log(`#${t} ${found.size}`);
}
