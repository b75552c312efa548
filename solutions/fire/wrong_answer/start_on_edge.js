// Bug: the edge is looked for only after a move, so a start on the edge is missed.
const words = require("fs").readFileSync(0, "latin1").split(/\s+/).filter(Boolean);
let cursor = 0;

function solve() {
  const h = Number(words[cursor++]), w = Number(words[cursor++]);
  const text = words.slice(cursor, (cursor += h)).join("");
  const taken = new Uint8Array(h * w);
  const grow = (front) => {
    const next = [];
    const add = (p) => {
      if (text[p] === "." && !taken[p]) { taken[p] = 1; next.push(p); }
    };
    for (const p of front) {
      if (p >= w) add(p - w);
      if (p < (h - 1) * w) add(p + w);
      if (p % w > 0) add(p - 1);
      if (p % w < w - 1) add(p + 1);
    }
    return next;
  };
  const onEdge = (p) => p < w || p >= (h - 1) * w || p % w === 0 || p % w === w - 1;
  let fire = Array.from(text.matchAll(/F/g), (m) => m.index), jane = [text.indexOf("J")];
  for (let moves = 1; jane.length > 0; moves++) {
    fire = grow(fire);
    jane = grow(jane);
    if (jane.some(onEdge)) return moves + 1;
  }
  return "IMPOSSIBLE";
}

const cases = Number(words[cursor++]);
for (let n = 1; n <= cases; n++) console.log(`Case ${n}: ${solve()}`);
