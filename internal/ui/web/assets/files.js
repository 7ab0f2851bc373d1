// This module is the dialogs that open a game from a file or pasted text, and that download or copy the current one.

import { getField, getInput, handleSubmit, setUpDialog } from "./dialogs.js";
import { copySelection, createElement, findAll, getElement, getHTMLElement, setText } from "./dom.js";

/** @import { Server } from "./server.js" */

/** The server refuses a file of more than 1 MB, so one more byte than that is enough to get its error. */
const MAX_UPLOAD_BYTES = 2 ** 20 + 1;

/** @param {Server} server */
export function setUpFileDialogs(server) {
  setUpImportDialog(server);
  setUpExportDialog(server);
}

/** @param {Server} server */
function setUpImportDialog(server) {
  const form = getElement("import-form", HTMLFormElement);
  const fileInput = getInput(form, "file");
  setUpDialog(server, "import-dialog", () => form.reset());
  fileInput.addEventListener("change", () => form.requestSubmit());
  form.querySelector("textarea")?.addEventListener("input", () => {
    fileInput.value = "";
  });
  handleSubmit(form, async () => {
    const blob = fileInput.files?.[0] ?? new Blob([getField(form, "pastedText").value]);
    // The bytes are sent as they are, because a record names its own charset.
    const bytes = new Uint8Array(await blob.slice(0, MAX_UPLOAD_BYTES).arrayBuffer());
    const contents = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    await server.request("importGame", { contents, gameNumber: Number(getField(form, "gameNumber").value) });
  });
}

/** @param {Server} server */
function setUpExportDialog(server) {
  const movesField = getElement("exported-moves", HTMLTextAreaElement);
  const copyButton = getHTMLElement("copy-moves");
  const status = getHTMLElement("export-status");
  setUpDialog(server, "export-dialog", async () => {
    const filesByFormat = await server.request("exportGame");
    for (const button of findAll("[data-format]")) {
      const text = filesByFormat[button.dataset.format ?? ""];
      button.hidden = text === undefined;
      button.onclick = () => downloadFile(`tictactoe.${button.dataset.format}`, text ?? "");
    }
    movesField.value = filesByFormat.moves?.trim() ?? "";
    getHTMLElement("exported-moves-field").hidden = copyButton.hidden = movesField.value === "";
    setText(status, "");
  });
  copyButton.addEventListener("click", () => {
    movesField.select();
    setText(status, copySelection());
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
function downloadFile(name, text) {
  createElement("a", { href: URL.createObjectURL(new Blob([text])), download: name }).click();
}
