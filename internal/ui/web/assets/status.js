// This module shows the state's sentences, and announces them to a screen reader.

import { createParagraphs, getHTMLElement, setText, skipUnchanged } from "./dom.js";

/** @returns {Renderer} */
export function setUpStatus() {
  const renderParagraphs = createParagraphsRenderer("paragraphs");
  const renderWarnings = createParagraphsRenderer("warnings");
  const announceChanges = createAnnouncer();
  return (state) => {
    setText(getHTMLElement("status"), state.status);
    setText(getHTMLElement("message"), state.message.text || (state.game?.players.length ? state.game.goal : ""));
    document.title = `${state.status} – Tic-tac-toe`;
    renderParagraphs(state.paragraphs);
    renderWarnings(state.warnings);
    announceChanges(state);
  };
}

/** @param {string} id */
function createParagraphsRenderer(id) {
  return skipUnchanged((/** @type {string[]} */ paragraphs) =>
    getHTMLElement(id).replaceChildren(...createParagraphs(paragraphs)),
  );
}

/**
 * createAnnouncer returns a renderer that announces what is new in a state. It skips text that a search will replace.
 * @returns {Renderer}
 */
function createAnnouncer() {
  let announcedMessageID = 0;
  /** @type {string[]} */
  let announcedSentences = [];
  return (state) => {
    const newSentences = state.message.id === announcedMessageID ? [] : [state.message.text];
    announcedMessageID = state.message.id;
    if (!state.isBusy) {
      const sentences = [state.status, state.game?.prompt.text ?? "", ...state.paragraphs];
      newSentences.push(...sentences.filter((sentence) => !announcedSentences.includes(sentence)));
      announcedSentences = sentences;
    }
    if (newSentences.length > 0) {
      getHTMLElement("announcement").replaceChildren(newSentences.join(" "));
    }
  };
}
