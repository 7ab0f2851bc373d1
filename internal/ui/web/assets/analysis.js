// This module is the analysis board's panel: the engine's lines, the comment, and deleting a line.

import { createElement, getElement, getHTMLElement, setText } from "./dom.js";

const ENGINE_LINE_COUNT = 3;

/**
 * @param {import("./server.js").Server} server
 * @returns {Renderer}
 */
export function setUpAnalysis(server) {
  /** @type {AnalysisState | undefined} */
  let analysis;

  // The rows are updated in place, because replacing one between a press and its release would lose the click.
  const rows = Array.from({ length: ENGINE_LINE_COUNT }, (_, index) => {
    const row = { value: createElement("b"), moves: createElement("span") };
    const button = createElement("button", { type: "button" }, row.value, " ", row.moves);
    button.addEventListener("click", () => {
      const cell = analysis?.engine?.lines[index]?.moves[0];
      if (cell) {
        server.sendAction("chooseCell", { cell });
      }
    });
    if (index === 0) {
      button.ariaKeyShortcuts = "T";
      button.title = "Play the best move";
    }
    getHTMLElement("engine-lines").append(button);
    return { ...row, button };
  });

  const commentField = getElement("comment", HTMLTextAreaElement);
  commentField.addEventListener("input", () => server.sendAction("setComment", { text: commentField.value }));

  return (state) => {
    analysis = state.analysis;
    if (!analysis) {
      return;
    }
    const { engine, deletionLoss } = analysis;
    getHTMLElement("delete-line").dataset.confirm = deletionLoss && `Delete ${deletionLoss} for good?`;
    getHTMLElement("engine").hidden = analysis.isFinished && !engine;
    setText(getHTMLElement("engine-summary"), engine?.summary ?? "Analyzing…");
    setText(getHTMLElement("engine-reason"), engine?.reason ?? "");
    if (engine) {
      getHTMLElement("evaluation-share").style.scale = `${engine.expectedScore} 1`;
    }
    rows.forEach(({ button, value, moves }, index) => {
      const line = engine?.lines[index];
      button.ariaDisabled = line ? null : "true";
      button.dataset.value = line?.value ?? "";
      setText(value, line?.value ?? "–");
      setText(moves, line?.moves.map((cell) => state.board?.layout.cellNames[cell - 1]).join(" ") ?? "");
    });
    commentField.readOnly = !state.actions.setComment;
    commentField.hidden = commentField.readOnly && analysis.comment === "";
    commentField.maxLength = analysis.maxCommentLength;
    // While the user types, the state lags behind the field.
    if (!commentField.matches(":focus") || !document.hasFocus()) {
      commentField.value = analysis.comment;
    }
  };
}
