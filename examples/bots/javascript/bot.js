// A bot that takes the first empty cell. Put your strategy in chooseMove.
import { createInterface } from "node:readline";

/** cells is a string of X, O and ., row by row. Return an index into it. */
function chooseMove(cells, side) {
  return cells.indexOf(".");
}

for await (const line of createInterface({ input: process.stdin })) {
  const [rows, side, connect] = line.split(" ");
  console.log(String(chooseMove(rows.replaceAll("/", ""), side) + 1));
}
