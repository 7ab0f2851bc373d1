// This is the page's entry module. It connects to the server, and passes each state to every part of the page.

import { setUpAnalysis } from "./analysis.js";
import { setUpBoard } from "./board.js";
import { setUpBoardChoices } from "./choices.js";
import { renderConnectionStatus } from "./connectionstatus.js";
import { setUpControls } from "./controls.js";
import { setUpDialogs } from "./dialogs.js";
import { setUpEditor } from "./editor.js";
import { setUpFileDialogs } from "./files.js";
import { setUpGames } from "./games.js";
import { setUpGraph } from "./graph.js";
import { setUpGuestName, setUpInvitation } from "./guest.js";
import { setUpHistory } from "./history.js";
import { setUpMoveList } from "./movelist.js";
import { setUpPlayers } from "./players.js";
import { setUpPreferences } from "./preferences.js";
import { setUpPrompt } from "./prompt.js";
import { Server } from "./server.js";
import { setUpSettingsDialogs } from "./settings.js";
import { setUpShortcuts } from "./shortcuts.js";
import { setUpStatus } from "./status.js";

const server = new Server({
  onState(state) {
    for (const render of renderers) {
      render(state);
    }
  },
  onStatus: renderConnectionStatus,
});

/** @type {Renderer[]} */
const renderers = [
  setUpControls(server),
  setUpStatus(),
  setUpBoard(server),
  setUpPlayers(),
  setUpPrompt(server),
  setUpBoardChoices(server),
  setUpGraph(server),
  setUpAnalysis(server),
  setUpEditor(server),
  setUpGames(server),
  setUpMoveList(server),
  setUpInvitation(server),
  setUpGuestName(server),
  setUpHistory(server),
];
setUpPreferences();
setUpDialogs();
setUpSettingsDialogs(server);
setUpFileDialogs(server);
setUpShortcuts(server);
