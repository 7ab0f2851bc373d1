// This module shows the two players, their clocks and the score.

import { createElement, createHiddenText, getHTMLElement, skipUnchanged } from "./dom.js";
import { createMarkIcon, getMarkName } from "./marks.js";

/** @returns {Renderer} */
export function setUpPlayers() {
  const section = getHTMLElement("players");
  /** @type {(players: PlayerState[], tieCount: number, layout: BoardLayout) => void} */
  const renderPlayers = skipUnchanged((players, tieCount, layout) => {
    const ties = createElement("p", { class: "ties" }, createElement("b", {}, String(tieCount)), " ties");
    section.replaceChildren(...players.map((player) => createPlayerCard(player, layout)).toSpliced(1, 0, ties));
  });
  return ({ game, board }) => {
    section.hidden = !game?.players.length;
    if (game && board) {
      renderPlayers(game.players, game.tieCount, board.layout);
    }
  };
}

/**
 * @param {PlayerState} player
 * @param {BoardLayout} layout
 */
function createPlayerCard(player, layout) {
  const { side, name, detail, winCount, time } = player;
  const card = createElement(
    "div",
    { class: "player" },
    createElement("p", { class: "player-name" }, createElement("bdi", {}, name), createElement("small", {}, detail)),
    createElement("b", { class: "win-count" }, String(winCount), createHiddenText(" won")),
  );
  if (side !== ".") {
    card.classList.add(`side-${side}`);
    card.prepend(createMarkIcon(layout, side), createHiddenText(getMarkName(layout, side)));
  }
  if (time !== "") {
    card.append(createElement("b", { role: "timer", class: player.isTimeLow ? "clock is-low" : "clock" }, time));
  }
  card.classList.toggle("is-active", player.isActive);
  return card;
}
