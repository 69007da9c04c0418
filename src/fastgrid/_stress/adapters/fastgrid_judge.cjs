// Node loads this before a solution, to give it what a judge would. The argument is the label for a robot's answer.

const fs = require("fs");
const readFileSync = fs.readFileSync;

// Windows has no /dev/stdin, and "dev/stdin" works on Baekjoon only because programs run in the root folder there.
fs.readFileSync = (path, options) => readFileSync(/^\.?\/?dev\/stdin$/.test(path) ? 0 : path, options);

globalThis.fastgridCall = (solution) => {
  const text = Buffer.alloc(fs.fstatSync(0).size);
  fs.readSync(0, text, 0, text.length, 0); // From the start, as the file may have read the board too.
  const rows = text.toString().trim().split("\n").slice(1);
  const answer = solution(rows.map((row) => row.split(" ").map(Number)));
  process.stdout.write(`\n${process.argv[2]}${require("util").inspect(answer)}\n`); // "7" is not 7.
};
