// This module tells the user when the page has no connection to the game.

import { getHTMLElement, setText } from "./dom.js";

const MESSAGE_BY_STATUS = {
  connecting: "Connecting…",
  connected: "",
  reconnecting: "The connection was lost. Reconnecting…",
  unreachable: "The program has ended, or can't be reached. Still trying…",
  ended: "The program has ended, or the invitation is over. You can close this page.",
  refused: "This link is incomplete or out of date. Open the whole link that the program shows.",
  replaced: "You have joined this game from somewhere else.",
};

/** @param {import("./connection.js").Status} status */
export function renderConnectionStatus(status) {
  const reloadButton = getHTMLElement("reload");
  reloadButton.hidden = status !== "replaced";
  reloadButton.onclick = () => location.reload();
  getHTMLElement("connection").dataset.status = status;
  getHTMLElement("connection").hidden = MESSAGE_BY_STATUS[status] === "";
  setText(getHTMLElement("connection-status"), MESSAGE_BY_STATUS[status]);
  const hasStopped = ["ended", "refused", "replaced"].includes(status);
  document.body.classList.toggle("is-offline", hasStopped || status === "unreachable");
  for (const dialog of hasStopped ? document.querySelectorAll("dialog") : []) {
    dialog.close(); // A modal dialog would cover the message.
  }
}
