// This module presses the visible button whose aria-keyshortcuts has a key, and lists those keys in the help dialog.

import { setUpDialog } from "./dialogs.js";
import { createElement, findAll, getHTMLElement, setText } from "./dom.js";

/** @type {Record<string, string>} */
const LABEL_BY_KEY = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

/** @param {import("./server.js").Server} server */
export function setUpShortcuts(server) {
  addEventListener("keydown", (event) => handleKey(event, server));
  setUpDialog(server, "help-dialog", async () => {
    const rows = findShortcutButtons().flatMap((button) => [
      createElement("dt", {}, ...getKeys(button).map((key) => createElement("kbd", {}, LABEL_BY_KEY[key] ?? key))),
      createElement("dd", {}, button.title || button.ariaLabel || button.textContent),
    ]);
    getHTMLElement("shortcuts").replaceChildren(...rows);
    setText(getHTMLElement("glossary"), await server.request("getGlossary"));
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {import("./server.js").Server} server
 */
function handleKey(event, server) {
  const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
  const isForControl = event.defaultPrevented || document.activeElement?.matches("input, textarea");
  const isForMenu = event.key === "Escape" && getHTMLElement("menu").matches(":popover-open");
  if (isForBrowser || isForControl || isForMenu || document.querySelector("dialog[open]")) {
    return;
  }
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const cells = findAll("#board-area:not([hidden]) td");
  const button = findShortcutButtons().find((candidate) => getKeys(candidate).includes(key));
  const numberedCell = cells.length === 9 && /^[1-9]$/.test(key) ? cells[Number(key) - 1] : undefined;
  const clickTarget = button ?? numberedCell;
  if (clickTarget) {
    // A held key would otherwise queue steps that go on after its release.
    if (!event.repeat || server.pendingActionCount === 0) {
      clickTarget.click();
    }
    event.preventDefault();
  } else if (key.startsWith("Arrow") && getHTMLElement("main").dataset.screen === "game") {
    cells.find((cell) => cell.tabIndex === 0)?.focus();
    event.preventDefault();
  }
}

function findShortcutButtons() {
  return findAll("[aria-keyshortcuts]").filter((button) => !button.closest("[hidden]"));
}

/** @param {HTMLElement} button */
function getKeys(button) {
  return button.ariaKeyShortcuts?.split(" ") ?? [];
}
