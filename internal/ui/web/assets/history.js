// This module makes the browser's Back button leave a review, the analysis board or the list of games.
//
// The server decides which screen is shown. The history has one extra entry while that screen has a "back" action.

/**
 * @param {import("./server.js").Server} server
 * @returns {Renderer}
 */
export function setUpHistory(server) {
  let canGoBack = false;
  let isTraversing = false;

  function syncHistory() {
    const hasExtraEntry = history.state?.isExtraEntry === true;
    if (isTraversing || hasExtraEntry === canGoBack) {
      return;
    }
    if (canGoBack) {
      history.pushState({ isExtraEntry: true }, "");
    } else {
      isTraversing = true;
      history.back();
    }
  }

  addEventListener("popstate", () => {
    if (canGoBack && !isTraversing) {
      server.sendAction("back");
    } else {
      isTraversing = false;
      syncHistory();
    }
  });

  /** @type {State["screen"] | undefined} */
  let lastScreen;
  return (state) => {
    if (state.screen !== lastScreen) {
      lastScreen = state.screen;
      canGoBack = "back" in state.actions;
      syncHistory();
    }
  };
}
