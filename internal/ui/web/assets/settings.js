// This module is the settings dialog, and the dialog that chooses a level to play on against.

import { createBoardLabel, createLevelChoices, createRadioButton } from "./choices.js";
import { getField, getInput, handleSubmit, setFormError, setUpDialog } from "./dialogs.js";
import { findAll, getElement, getHTMLElement, setText } from "./dom.js";

/** @import { Server } from "./server.js" */

/** @param {Server} server */
export function setUpSettingsDialogs(server) {
  const form = getElement("settings-form", HTMLFormElement);
  const updatePreview = () => renderPreview(server, form).catch((error) => setFormError(form, error.message));
  setUpDialog(server, "settings-dialog", async (button) => {
    const dialog = await server.request("getSettings");
    fillForm(form, dialog);
    getHTMLElement("championship").onclick = () => {
      fillRules(form, dialog.championshipForm);
      updatePreview();
    };
    if (button.dataset.opponent) {
      getField(form, "opponentKind").value = button.dataset.opponent;
      takeTurnsWithGuest(form);
    }
    await renderPreview(server, form);
  });
  form.addEventListener("input", (event) => {
    const { name, value } = /** @type {HTMLInputElement} */ (event.target);
    if (name === "board") {
      getField(form, "columnCount").value = getField(form, "rowCount").value = value;
      getField(form, "connect").value = "";
    } else if (name === "opponentKind") {
      takeTurnsWithGuest(form);
    }
    updatePreview();
  });
  handleSubmit(form, () => server.request("applySettings", { settings: readForm(form) }));

  const levelForm = getElement("level-form", HTMLFormElement);
  setUpDialog(server, "level-dialog", async () => {
    fillLevels(levelForm, await server.request("getSettings"));
  });
  handleSubmit(levelForm, () => server.request("playFromAnalysis", { opponent: getField(levelForm, "level").value }));
}

/**
 * @param {HTMLFormElement} form
 * @param {SettingsDialog} dialog
 */
function fillLevels(form, dialog) {
  form.querySelector(".levels")?.replaceChildren(...createLevelChoices(dialog));
  getField(form, "level").value = dialog.defaultComputer;
}

/**
 * @param {HTMLFormElement} form
 * @param {SettingsDialog} dialog
 */
function fillForm(form, dialog) {
  const settings = dialog.form;
  getHTMLElement("settings-boards").replaceChildren(
    ...dialog.boards.map((board) => createRadioButton("board", board.size, ...createBoardLabel(board))),
  );
  fillLevels(form, dialog);
  getHTMLElement("settings-clocks").replaceChildren(
    ...dialog.clocks.map((clock) => createRadioButton("clock", clock, clock)),
  );
  for (const element of findAll("[data-help]", form)) {
    setText(element, dialog.helpByField[element.dataset.help ?? ""] ?? "");
  }
  const isOpponentComputer = settings.opponent === dialog.defaultComputer;
  getField(form, "opponentKind").value = isOpponentComputer ? "computer" : settings.opponent;
  if (!isOpponentComputer) {
    getField(form, "level").value = "auto"; // It adapts to a player of unknown strength.
  }
  getField(form, "first").value = settings.first;
  getField(form, "clock").value = settings.clock;
  [getField(form, "markOne").value, getField(form, "markTwo").value] = settings.marks;
  fillRules(form, settings);
}

/**
 * @param {HTMLFormElement} form
 * @param {SettingsForm} settings
 */
function fillRules(form, settings) {
  getField(form, "columnCount").value = String(settings.columnCount);
  getField(form, "rowCount").value = String(settings.rowCount);
  getField(form, "connect").value = String(settings.connect || "");
  getInput(form, "isExact").checked = settings.isExact;
  getInput(form, "isSwap2").checked = settings.isSwap2;
}

/**
 * @param {HTMLFormElement} form
 * @returns {SettingsForm}
 */
function readForm(form) {
  /** @param {string} name */
  const readInteger = (name) => Math.trunc(Number(getField(form, name).value));
  const opponentKind = getField(form, "opponentKind").value;
  return {
    opponent: opponentKind === "computer" ? getField(form, "level").value : opponentKind,
    first: getField(form, "first").value,
    marks: [getField(form, "markOne").value, getField(form, "markTwo").value],
    columnCount: readInteger("columnCount"),
    rowCount: readInteger("rowCount"),
    connect: readInteger("connect"),
    isExact: getInput(form, "isExact").checked,
    clock: getField(form, "clock").value,
    isSwap2: getInput(form, "isSwap2").checked,
  };
}

/**
 * renderPreview updates the parts of form that depend on its other fields, and says what applying it would do.
 * @param {Server} server
 * @param {HTMLFormElement} form
 */
async function renderPreview(server, form) {
  const isOpponentComputer = getField(form, "opponentKind").value === "computer";
  getHTMLElement("settings-level").hidden = getHTMLElement("computer-starts").hidden = !isOpponentComputer;
  if (!isOpponentComputer && getField(form, "first").value === "computer") {
    getField(form, "first").value = "you";
  }
  const settings = readForm(form);
  for (const input of getHTMLElement("settings-boards").querySelectorAll("input")) {
    const size = Number(input.value);
    input.checked = size === settings.columnCount && size === settings.rowCount && settings.connect === 0;
  }
  const preview = await server.request("previewSettings", { settings });
  getInput(form, "connect").placeholder = String(preview.defaultConnect);
  getInput(form, "isSwap2").disabled = !preview.allowsSwap2;
  setText(getHTMLElement("opponent-help"), preview.opponentHelp);
  setText(getHTMLElement("settings-effect"), preview.error ? "" : preview.effect);
  setFormError(form, preview.error);
}

/**
 * takeTurnsWithGuest preselects the start that `--opponent guest` has by default.
 * @param {HTMLFormElement} form
 */
function takeTurnsWithGuest(form) {
  if (getField(form, "opponentKind").value === "guest") {
    getField(form, "first").value = "alternate";
  }
}
