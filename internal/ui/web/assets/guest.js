// This module is the host's invitation, and the dialog in which a guest gives a name.

import { getInput, handleSubmit, setUpDialog } from "./dialogs.js";
import {
  copySelection,
  createParagraphs,
  createSVG,
  getElement,
  getHTMLElement,
  setText,
  skipUnchanged,
} from "./dom.js";

/** @import { Server } from "./server.js" */

/**
 * @param {Server} server
 * @returns {Renderer}
 */
export function setUpInvitation(server) {
  const dialog = getElement("invitation-dialog", HTMLDialogElement);
  setUpDialog(server, dialog.id, () => {});
  const status = getHTMLElement("invitation-status");
  dialog.addEventListener("close", () => setText(status, ""));
  getHTMLElement("copy-url").addEventListener("click", () => {
    getSelection()?.selectAllChildren(getHTMLElement("invitation-url"));
    setText(status, copySelection());
  });
  const renderInvitation = skipUnchanged((/** @type {InvitationState | undefined} */ invitation) => {
    getHTMLElement("show-invitation").hidden = !invitation;
    if (!invitation) {
      dialog.close();
      return;
    }
    drawQRCode(invitation.qrCode);
    setText(getHTMLElement("invitation-url"), invitation.url);
    setText(getHTMLElement("invitation-command"), invitation.command);
    setText(getHTMLElement("host-key"), invitation.hostKeyFingerprint);
    getHTMLElement("invitation-notes").replaceChildren(...createParagraphs(invitation.notes));
    if (!invitation.hasGuestJoined) {
      dialog.showModal();
    }
  });
  return (state) => renderInvitation(state.invitation);
}

/** @param {boolean[][]} modules */
function drawQRCode(modules) {
  const quietZoneWidth = 4;
  const size = modules.length + 2 * quietZoneWidth;
  const squares = modules.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  const svg = getElement("qr-code", SVGSVGElement);
  svg.setAttribute("viewBox", `${-quietZoneWidth} ${-quietZoneWidth} ${size} ${size}`);
  svg.replaceChildren(createSVG("path", { d: squares.join("") }));
}

/**
 * @param {Server} server
 * @returns {Renderer}
 */
export function setUpGuestName(server) {
  const dialog = getElement("name-dialog", HTMLDialogElement);
  const form = getElement("name-form", HTMLFormElement);
  const nameInput = getInput(form, "guestName");
  setUpDialog(server, dialog.id, () => {});
  handleSubmit(form, () => server.request("setName", { text: nameInput.value }));
  const renderGuest = skipUnchanged((/** @type {GuestState} */ guest) => {
    nameInput.value = guest.name;
    nameInput.maxLength = guest.maxNameLength;
    if (guest.name === "") {
      dialog.showModal();
    } else {
      dialog.close();
    }
  });
  return (state) => state.guest && renderGuest(state.guest);
}
