// This module sends the page's requests, and shows why one was refused.

import { connect } from "./connection.js";
import { getHTMLElement } from "./dom.js";

const ERROR_DURATION_MS = 5000;

export class Server {
  #connection;
  #errorElement = getHTMLElement("error");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #errorTimer;
  /** pendingActionCount counts the calls of sendAction that the server has not answered. */
  pendingActionCount = 0;

  /** @param {import("./connection.js").Listeners<State>} listeners */
  constructor(listeners) {
    this.#connection = connect(listeners);
  }

  /**
   * sendAction sends an action, and shows a refusal in a notification.
   * @param {string} type
   * @param {RequestFields} fields
   */
  sendAction(type, fields = {}) {
    this.#errorElement.hidden = true;
    this.pendingActionCount++;
    this.request(type, fields)
      .catch((error) => this.showError(error))
      .finally(() => this.pendingActionCount--);
  }

  /**
   * request sends a query or an action. It rejects with an Error whose message is a sentence for the user.
   * @template {string} Type
   * @param {Type} type
   * @param {RequestFields} fields
   */
  request(type, fields = {}) {
    const response = this.#connection.send({ type, ...fields });
    return /** @type {Promise<Type extends keyof Responses ? Responses[Type] : null>} */ (response);
  }

  /** @param {Error} error */
  showError(error) {
    this.#errorElement.textContent = error.message;
    this.#errorElement.hidden = false;
    clearTimeout(this.#errorTimer);
    this.#errorTimer = setTimeout(() => {
      this.#errorElement.hidden = true;
    }, ERROR_DURATION_MS);
  }
}
