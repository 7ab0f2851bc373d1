// This module opens, submits and closes the dialogs of index.html.

import { findAll, getElement, getHTMLElement, isDisabled, setText } from "./dom.js";

export function setUpDialogs() {
  for (const button of findAll("[data-closes-dialog]")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}

/**
 * setUpDialog makes each button whose data-dialog is id call fillDialog, and then open the dialog.
 * @param {import("./server.js").Server} server
 * @param {string} id
 * @param {(button: HTMLElement) => Promise<void> | void} fillDialog
 */
export function setUpDialog(server, id, fillDialog) {
  const dialog = getElement(id, HTMLDialogElement);
  for (const button of findAll(`[data-dialog="${id}"]`)) {
    button.addEventListener("click", () => {
      if (!isDisabled(button)) {
        setFormError(dialog, "");
        Promise.resolve(fillDialog(button)).then(
          () => dialog.showModal(),
          (error) => server.showError(error),
        );
      }
    });
  }
}

/**
 * handleSubmit closes the dialog of form once submit succeeds, and otherwise shows the error in the form.
 * @param {HTMLFormElement} form
 * @param {() => Promise<unknown>} submit
 */
export function handleSubmit(form, submit) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit().then(
      () => form.closest("dialog")?.close(),
      (error) => setFormError(form, error.message),
    );
  });
}

/**
 * @param {HTMLElement} container
 * @param {string} message
 */
export function setFormError(container, message) {
  for (const element of findAll(".form-error", container)) {
    setText(element, message);
  }
}

/**
 * getField returns the control or the radio group of form with that name.
 * @param {HTMLFormElement} form
 * @param {string} name
 * @returns {{value: string}}
 */
export function getField(form, name) {
  const field = form.elements.namedItem(name);
  return field instanceof RadioNodeList || field instanceof HTMLTextAreaElement ? field : getInput(form, name);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function getInput(form, name) {
  const input = form.elements.namedItem(name);
  if (!(input instanceof HTMLInputElement)) {
    throw new TypeError(`#${form.id} has no input named ${name}`);
  }
  return input;
}

/**
 * askConfirmation resolves with whether the user pressed the button with buttonLabel.
 * @param {string} question
 * @param {string} buttonLabel
 * @returns {Promise<boolean>}
 */
export function askConfirmation(question, buttonLabel) {
  const dialog = getElement("confirm-dialog", HTMLDialogElement);
  setText(getHTMLElement("confirm-question"), question);
  setText(getHTMLElement("confirm-button"), buttonLabel);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "confirmed"), { once: true });
  });
}
