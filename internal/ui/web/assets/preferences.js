// This module applies the choices that belong to the browser and not to the game: the theme and the move numbers.

import { getHTMLElement } from "./dom.js";

export function setUpPreferences() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const applyTheme = setUpToggle("theme-toggle", "theme", ["light", "dark"], () => prefersDark.matches);
  prefersDark.addEventListener("change", applyTheme);
  setUpToggle("numbers-toggle", "numbers", ["hidden", "shown"], () => false);
}

/**
 * setUpToggle makes a button switch the root element's attribute data-NAME. It returns the function that updates it.
 *
 * The choice is kept in a cookie, because localStorage belongs to one port and each run has another.
 * @param {string} buttonID
 * @param {string} name
 * @param {[offValue: string, onValue: string]} values
 * @param {() => boolean} isOnByDefault
 */
function setUpToggle(buttonID, name, [offValue, onValue], isOnByDefault) {
  const button = getHTMLElement(buttonID);
  const cookieName = `tictactoe-${name}`;
  let chosenValue = document.cookie.match(`${cookieName}=(\\w+)`)?.[1];
  function applyValue() {
    const isOn = chosenValue ? chosenValue === onValue : isOnByDefault();
    document.documentElement.dataset[name] = isOn ? onValue : offValue;
    button.ariaPressed = String(isOn);
  }
  button.addEventListener("click", () => {
    chosenValue = button.ariaPressed === "true" ? offValue : onValue;
    // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs a secure context, which a guest's page is not.
    document.cookie = `${cookieName}=${chosenValue}; max-age=${365 * 24 * 60 * 60}; samesite=strict`;
    applyValue();
  });
  applyValue();
  return applyValue;
}
