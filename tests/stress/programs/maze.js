const rows = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
const isFree = (row, col, time) =>
  row >= 0 && row < 8 && col >= 0 && col < 8 && (row < time || rows[row - time][col] === ".");

let alive = new Set([56]);
for (let time = 0; time < 8; time++) {
  const onward = new Set();
  for (const cell of alive) {
    for (let step = 0; step < 9; step++) {
      const [row, col] = [(cell >> 3) + Math.floor(step / 3) - 1, (cell % 8) + (step % 3) - 1];
      if (isFree(row, col, time) && isFree(row, col, time + 1)) onward.add(8 * row + col);
    }
  }
  alive = onward;
}
console.log(alive.size ? 1 : 0);
