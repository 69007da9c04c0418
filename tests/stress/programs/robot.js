function solution(board) {
  const fits = (row, col, upright) => board[row]?.[col] === 0 && board[row + upright]?.[col + 1 - upright] === 0;
  const [seen, queue] = [new Set(), []];
  const visit = (row, col, upright, moves) => {
    if (!fits(row, col, upright) || seen.has(`${row} ${col} ${upright}`)) return;
    seen.add(`${row} ${col} ${upright}`);
    queue.push([row, col, upright, moves]);
  };
  visit(0, 0, 0, 0);
  for (const [row, col, upright, moves] of queue) {
    const lying = 1 - upright;
    if (row + upright === board.length - 1 && col + lying === board.length - 1) return moves;
    for (const step of [-1, 1]) {
      visit(row + step, col, upright, moves + 1);
      visit(row, col + step, upright, moves + 1);
      for (let end = 0; end < 2 && fits(row + step * lying, col + step * upright, upright); end++) {
        const back = Math.min(step, 0);
        visit(row + upright * end + lying * back, col + lying * end + upright * back, lying, moves + 1);
      }
    }
  }
  return -1;
}
