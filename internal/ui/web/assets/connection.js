// This module is the page's connection to the server, whose end of the protocol is in internal/webserver.
//
// A browser allows six connections to a server, so its tabs share one event stream. The tab that opened a stream last
// relays each event to the others. A tab opens its own when it is shown, or when no event has arrived for a while.

/**
 * A Status is the state of the connection. The connection retries in every status but the last three.
 * - "unreachable": reconnecting has failed for several seconds, so the program may have been killed.
 * - "ended": the host has exited, or has ended the guest's session.
 * - "refused": the token in the URL is wrong.
 * - "replaced": the player has joined from another device.
 * @typedef {"connecting" | "connected" | "reconnecting" | "unreachable" | "ended" | "refused" | "replaced"} Status
 */

/**
 * A ServerEvent is a server-sent event. Only a state has an id and data.
 * @typedef {{name: string, id: number, data: string}} ServerEvent
 */

/**
 * @template State
 * @typedef {{onState: (state: State) => void, onStatus: (status: Status) => void}} Listeners
 */

// The server sends a heartbeat every 2 s, so a stream that is silent for SILENCE_TIMEOUT_MS is dead.
const SILENCE_TIMEOUT_MS = 5000;
const UNREACHABLE_DELAY_MS = 3000;
const MIN_RETRY_DELAY_MS = 50;
const MAX_RETRY_DELAY_MS = 1500;
const COMMAND_TIMEOUT_MS = 10000;
const STREAM_POLL_INTERVAL_MS = 10;

const EVENT_PATTERN = /^event: (\w+)\n(?:id: (\d+)\n)?data: ?(.*)$/s;

/** A tab relays an event with this name when its stream has closed. The server never sends it. */
const STREAM_CLOSED = "closed";

/**
 * connect starts receiving the game's states, and reconnects whenever the connection is lost.
 *
 * send executes commands in the order of the calls, and resolves with the server's response or null. It rejects with a
 * sentence for the user. It never repeats a command, because the first attempt may have been executed.
 * @template State
 * @param {Listeners<State>} listeners
 * @returns {{send: (command: object) => Promise<unknown>}}
 */
export function connect(listeners) {
  const connection = new Connection(listeners);
  return { send: (command) => connection.enqueueCommand(command) };
}

/** @template State */
class Connection {
  #listeners;
  /** #token omits punctuation that a chat program may have added, and anything that is invalid in a header. */
  #token = location.hash.replace(/[^\w-]/g, "");
  #browserId = getBrowserId();
  #relay = new BroadcastChannel(`events ${this.#token}`);
  /** @type {Status} */
  #status = "connecting";
  /** @type {AbortController | null} #stream aborts this tab's own stream, and is null if the tab has none. */
  #stream = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} #timer is the silence timeout, or the delay before a retry. */
  #timer;
  /** #lastStateId is 0 until the first state arrives. */
  #lastStateId = 0;
  /** #isReceiving is true if an event has arrived since this tab last opened or closed a stream. */
  #isReceiving = false;
  #failureCount = 0;
  #firstFailureTime = 0;
  /** @type {Promise<unknown>} */
  #lastCommand = Promise.resolve();

  /** @param {Listeners<State>} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    this.#relay.addEventListener("message", (message) => this.#handleRelayedEvent(message.data));
    // The URL of a later run can differ only in its fragment, and opening it then does not load the page.
    addEventListener("hashchange", () => location.reload());
    addEventListener("online", () => this.#openStream());
    addEventListener("pageshow", (event) => event.persisted && this.#openStream());
    addEventListener("pagehide", () => this.#closeStream());
    document.addEventListener("visibilitychange", () => document.hidden || this.#openStream());
    queueMicrotask(() => listeners.onStatus(this.#status));
    this.#openStream();
  }

  /** @param {object} command */
  enqueueCommand(command) {
    // The timeout includes the time in the queue, so that no command is sent long after the user gave it.
    const signal = AbortSignal.timeout(COMMAND_TIMEOUT_MS);
    const result = this.#lastCommand.then(() => this.#sendCommand(JSON.stringify(command), signal));
    this.#lastCommand = result.catch(() => {});
    return result;
  }

  /**
   * @param {string} body
   * @param {AbortSignal} signal
   * @returns {Promise<unknown>}
   */
  async #sendCommand(body, signal) {
    let response, responseText;
    try {
      await this.#waitForStream(signal);
      response = await this.#post("command", { body, signal });
      responseText = await response.text();
    } catch (cause) {
      this.#openStream();
      throw new Error("There is no connection to the game.", { cause });
    }
    if (!response.ok) {
      throw new Error(responseText.trim());
    }
    return responseText === "" ? null : JSON.parse(responseText);
  }

  /**
   * #waitForStream resolves once events arrive, because the server accepts commands only from a player with a stream.
   * @param {AbortSignal} signal
   */
  async #waitForStream(signal) {
    while (!this.#isReceiving) {
      if (signal.aborted || this.#hasStopped()) {
        throw new Error(`no event stream in the status ${this.#status}`);
      }
      await new Promise((resolve) => setTimeout(resolve, STREAM_POLL_INTERVAL_MS));
    }
  }

  /**
   * @param {string} path
   * @param {RequestInit} options
   */
  #post(path, options) {
    return fetch(path, { ...options, method: "POST", headers: { Authorization: `Bearer ${this.#token}` } });
  }

  #hasStopped() {
    return ["ended", "refused", "replaced"].includes(this.#status);
  }

  /** #openStream replaces this tab's stream, and handles the events of the new one until it closes. */
  async #openStream() {
    if (this.#hasStopped()) {
      return;
    }
    this.#stream?.abort();
    const stream = new AbortController();
    this.#stream = stream;
    this.#isReceiving = false;
    this.#restartSilenceTimer();
    const hasConnected = this.#lastStateId > 0;
    try {
      const path = `events?browser=${this.#browserId}${hasConnected ? "&reconnect" : ""}`;
      const response = await this.#post(path, { signal: stream.signal });
      if (response.status === 401) {
        // A token that was valid before belongs to a run or an invitation that has ended.
        this.#stop(hasConnected ? "ended" : "refused");
      } else if (response.ok && response.body) {
        await readEvents(response.body, (event) => this.#stream === stream && this.#handleOwnEvent(event));
      }
    } catch {
      // A network error is handled like the end of the stream.
    }
    if (this.#stream === stream) {
      this.#scheduleRetry();
    }
  }

  #closeStream() {
    this.#isReceiving = false;
    clearTimeout(this.#timer);
    if (this.#stream) {
      this.#stream.abort();
      this.#stream = null;
      this.#relay.postMessage({ name: STREAM_CLOSED });
    }
  }

  /** @param {ServerEvent} event */
  #handleOwnEvent(event) {
    if (event.name === "superseded") {
      this.#stream = null;
      return;
    }
    if (event.name === "heartbeat") {
      const signal = AbortSignal.timeout(SILENCE_TIMEOUT_MS);
      this.#post(`heartbeat?browser=${this.#browserId}`, { signal }).catch(() => {});
    }
    this.#relay.postMessage(event);
    this.#handleEvent(event);
  }

  /** @param {ServerEvent} event */
  #handleRelayedEvent(event) {
    if (this.#hasStopped()) {
      return;
    }
    if (event.name !== STREAM_CLOSED) {
      this.#handleEvent(event);
    } else if (!this.#stream && this.#failureCount === 0) {
      this.#scheduleRetry();
    }
  }

  /** @param {ServerEvent} event */
  #handleEvent({ name, id, data }) {
    if (name === "ended" || name === "replaced") {
      this.#stop(name);
      return;
    }
    this.#isReceiving = true;
    this.#failureCount = 0;
    this.#restartSilenceTimer();
    if (id > this.#lastStateId) {
      this.#lastStateId = id;
      // In a microtask, an exception from the listener is reported, and is not mistaken for a network error.
      queueMicrotask(() => this.#listeners.onState(JSON.parse(data)));
    }
    this.#setStatus("connected");
  }

  #restartSilenceTimer() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#reportConnectionLost();
      this.#scheduleRetry();
    }, SILENCE_TIMEOUT_MS);
  }

  #reportConnectionLost() {
    if (this.#status === "connected") {
      this.#setStatus("reconnecting");
    }
  }

  /** #scheduleRetry backs off exponentially. It keeps the status unless the first retry fails too. */
  #scheduleRetry() {
    this.#closeStream();
    if (this.#failureCount === 0) {
      this.#firstFailureTime = performance.now();
    } else if (performance.now() - this.#firstFailureTime > UNREACHABLE_DELAY_MS) {
      this.#setStatus("unreachable");
    } else {
      this.#reportConnectionLost();
    }
    const delay = Math.min(MAX_RETRY_DELAY_MS, MIN_RETRY_DELAY_MS * 2 ** this.#failureCount++);
    this.#timer = setTimeout(() => this.#openStream(), delay);
  }

  /** @param {Status} finalStatus */
  #stop(finalStatus) {
    this.#closeStream();
    this.#setStatus(finalStatus);
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status !== this.#status) {
      this.#status = status;
      queueMicrotask(() => this.#listeners.onStatus(status));
    }
  }
}

/** getBrowserId returns a random identifier that all the tabs of this browser share. It is not a secret. */
function getBrowserId() {
  const newId = crypto.getRandomValues(new Uint32Array(2)).join("-");
  try {
    const id = localStorage.getItem("browserId") ?? newId;
    localStorage.setItem("browserId", id);
    return id;
  } catch {
    return newId; // The user has blocked storage, so each tab counts as a browser.
  }
}

/**
 * readEvents calls onEvent for each server-sent event in body. EventSource is no substitute: it cannot send the token
 * in a header, and hides the status code.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 * @param {(event: ServerEvent) => void} onEvent
 */
async function readEvents(body, onEvent) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let incompleteEvent = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const eventTexts = (incompleteEvent + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    incompleteEvent = eventTexts.pop() ?? "";
    for (const eventText of eventTexts) {
      const [, name = "", id = "0", data = ""] = EVENT_PATTERN.exec(eventText) ?? [];
      onEvent({ name, id: Number(id), data });
    }
  }
}
