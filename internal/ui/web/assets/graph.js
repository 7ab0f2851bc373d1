// This module shows a review's progress, and then its graph of X's expected score. X's share is at the bottom.

import { createSVG, getElement, skipUnchanged } from "./dom.js";
import { clampIndex } from "./geometry.js";

/** GRAPH_SIZE is the width and the height of the graph's viewBox. */
const GRAPH_SIZE = 100;

/**
 * @param {import("./server.js").Server} server
 * @returns {Renderer}
 */
export function setUpGraph(server) {
  const graph = getElement("graph", SVGSVGElement);
  const progressBar = getElement("review-progress", HTMLProgressElement);
  const cursor = createSVG("path", { class: "graph-cursor" });
  /** @type {MoveListState | undefined} */
  let moveList;

  /** @param {MouseEvent} event */
  function goToPointedMove(event) {
    const { left, width } = graph.getBoundingClientRect();
    const moves = moveList?.moves ?? [];
    const moveCount = 1 + clampIndex(Math.floor(((event.clientX - left) / width) * moves.length), moves.length);
    if (moveCount !== moveList?.currentPath.length) {
      server.sendAction("goToPath", { path: moves.slice(0, moveCount).map((move) => move.cell) });
    }
  }
  graph.addEventListener("click", goToPointedMove);
  graph.addEventListener("pointermove", (event) => event.buttons === 1 && goToPointedMove(event));

  /** @type {(scores: number[], moves: ListedMove[]) => void} */
  const renderScores = skipUnchanged((scores, moves) => graph.replaceChildren(...createPlot(scores, moves, cursor)));
  return (state) => {
    const scores = state.review?.expectedScores ?? [];
    moveList = state.moveList;
    progressBar.hidden = !state.review || scores.length > 0;
    progressBar.value = state.review?.percentDone ?? 0;
    graph.toggleAttribute("hidden", scores.length === 0);
    if (moveList && scores.length > 0) {
      graph.ariaLabel = state.review?.graphSummary ?? "";
      renderScores(scores, moveList.moves);
      cursor.setAttribute("d", `M${getMoveX(moveList.currentPath.length - 1, scores.length)} 0v${GRAPH_SIZE}`);
    }
  };
}

/**
 * @param {number} moveIndex
 * @param {number} moveCount
 */
function getMoveX(moveIndex, moveCount) {
  return ((moveIndex + 0.5) * GRAPH_SIZE) / moveCount;
}

/**
 * @param {number[]} scores
 * @param {ListedMove[]} moves
 * @param {SVGElement} cursor
 */
function createPlot(scores, moves, cursor) {
  const padding = 8; // The padding keeps the dot of a proven result inside the graph.
  const points = scores.map((score, index) => ({
    x: getMoveX(index, scores.length),
    y: padding + (1 - score) * (GRAPH_SIZE - 2 * padding),
  }));
  const outline = `M0 ${points[0]?.y}${points.map(({ x, y }) => `L${x} ${y}`).join("")}H${GRAPH_SIZE}`;
  // A dot is a round line cap, which stays round although the graph is stretched.
  const dots = points.flatMap(({ x, y }, index) => {
    const judgement = moves[index]?.judgement;
    const classNames = judgement ? ["graph-dot outline", `graph-dot ${judgement}`] : [];
    return classNames.map((className) => createSVG("path", { class: className, d: `M${x} ${y}h0` }));
  });
  return [
    createSVG("path", { class: "graph-area", d: `${outline}V${GRAPH_SIZE}H0z` }),
    createSVG("path", { class: "graph-midline", d: `M0 ${GRAPH_SIZE / 2}h${GRAPH_SIZE}` }),
    cursor,
    ...dots,
  ];
}
