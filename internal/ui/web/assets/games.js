// This module lists the past games, and the user's results against the computer.

import { createElement, createParagraphs, getHTMLElement, skipUnchanged } from "./dom.js";

/**
 * @param {import("./server.js").Server} server
 * @returns {Renderer}
 */
export function setUpGames(server) {
  const container = getHTMLElement("games");
  const renderGames = skipUnchanged((/** @type {GamesState | undefined} */ games) => {
    container.replaceChildren();
    if (!games) {
      return;
    }
    const gameTable = createTable("Past games", games.gameRows);
    gameTable.querySelectorAll("tbody td:first-child").forEach((dateCell, index) => {
      const [date = "", time = ""] = dateCell.textContent.split(" ");
      const button = createElement("button", { type: "button" }, createElement("span", {}, date), ` ${time}`);
      button.addEventListener("click", () => server.sendAction("openGame", { text: games.gameIDs[index] ?? "" }));
      dateCell.replaceChildren(button);
    });
    container.append(createElement("div", { class: "card" }, gameTable));
    if (games.resultRows.length > 1) {
      const resultTable = createTable("Your results against the computer", games.resultRows);
      container.append(createElement("div", { class: "card" }, resultTable, ...createParagraphs(games.trends)));
    }
  });
  return (state) => renderGames(state.games);
}

/**
 * @param {string} caption
 * @param {string[][]} rows
 */
function createTable(caption, [headings = [], ...rows]) {
  const headerRow = createElement("tr", {}, ...headings.map((text) => createElement("th", { scope: "col" }, text)));
  const bodyRows = rows.map((row) =>
    createElement("tr", {}, ...row.map((text) => createElement("td", { "data-text": text }, text))),
  );
  return createElement(
    "table",
    {},
    createElement("caption", {}, caption),
    createElement("thead", {}, headerRow),
    createElement("tbody", {}, ...bodyRows),
  );
}
