// These types describe the JSON that the Go files of this directory exchange with the page. Each has the name of its
// Go type, where the fields are documented.

type Side = "X" | "O";
type Mark = Side | ".";

/** A Cell is numbered from 1 in row-major order. 0 means no cell. */
type Cell = number;

interface State {
  screen: "game" | "review" | "line" | "retry" | "analysis" | "editor" | "games";
  actions: Record<string, boolean>;
  title: string;
  status: string;
  message: { id: number; text: string };
  paragraphs: string[];
  warnings: string[];
  isBusy: boolean;
  board?: BoardState;
  moveList?: MoveListState;
  game?: GameState;
  review?: ReviewState;
  analysis?: AnalysisState;
  games?: GamesState;
  invitation?: InvitationState;
  guest?: GuestState;
}

interface InvitationState {
  url: string;
  qrCode: boolean[][];
  command: string;
  hostKeyFingerprint: string;
  notes: string[];
  hasGuestJoined: boolean;
}

interface GuestState {
  name: string;
  maxNameLength: number;
}

interface BoardState {
  layout: BoardLayout;
  cells: Mark[];
  moves: Cell[];
  lastMove: Cell;
  winningCells: Cell[];
  annotations: Record<Cell, Annotation>;
  bestMove: Cell;
  turn: Mark;
}

interface BoardLayout {
  columnCount: number;
  rowCount: number;
  cellNames: string[];
  markNames: [string, string];
  hasStones: boolean;
  hasAxisLabels: boolean;
  isRowOneAtBottom: boolean;
}

interface Annotation {
  text: string;
  kind: "estimate" | "win" | "draw" | "loss" | Side;
}

interface MoveListState {
  moves: ListedMove[];
  opener: Side;
  currentPath: Cell[];
}

interface ListedMove {
  cell: Cell;
  judgement?: "mistake" | "blunder";
  hasComment?: boolean;
  variations?: ListedMove[][];
}

interface GameState {
  players: PlayerState[];
  boardChoices: BoardChoice[];
  tieCount: number;
  goal: string;
  isOver: boolean;
  isRemote: boolean;
  prompt: PromptState;
  showsValues: boolean;
  moveExplanations: Record<Cell, string>;
}

interface PromptState {
  text: string;
  swap2Choices: { choice: string; label: string }[];
}

interface PlayerState {
  side: Mark;
  name: string;
  detail: string;
  winCount: number;
  isActive: boolean;
  time: string;
  isTimeLow: boolean;
}

interface ReviewState {
  expectedScores: number[];
  graphSummary: string;
  percentDone: number;
}

interface AnalysisState {
  engine?: EngineState;
  isFinished: boolean;
  comment: string;
  maxCommentLength: number;
  deletionLoss: string;
}

interface EngineState {
  summary: string;
  reason: string;
  expectedScore: number;
  lines: { value: string; moves: Cell[] }[];
}

interface GamesState {
  gameRows: string[][];
  resultRows: string[][];
  gameIDs: string[];
  trends: string[];
}

interface BoardChoice {
  name: string;
  size: number;
  goal: string;
  hasStones: boolean;
}

interface SettingsForm {
  opponent: string;
  first: string;
  marks: [string, string];
  columnCount: number;
  rowCount: number;
  connect: number;
  isExact: boolean;
  clock: string;
  isSwap2: boolean;
}

interface SettingsDialog {
  form: SettingsForm;
  boards: BoardChoice[];
  computerOpponents: { opponent: string; name: string; level: number }[];
  defaultComputer: string;
  clocks: string[];
  championshipForm: SettingsForm;
  helpByField: Record<string, string>;
}

interface SettingsPreview {
  defaultConnect: number;
  allowsSwap2: boolean;
  opponentHelp: string;
  effect: string;
  error: string;
}

/** Responses maps the type of each query to its response. */
interface Responses {
  getSettings: SettingsDialog;
  previewSettings: SettingsPreview;
  exportGame: Record<string, string>;
  getGlossary: string;
}

/** RequestFields has the fields of Go's request, other than its type. */
interface RequestFields {
  cell?: Cell;
  side?: string;
  path?: Cell[];
  choice?: string;
  size?: number;
  text?: string;
  opponent?: string;
  settings?: SettingsForm;
  contents?: string;
  gameNumber?: number;
}

/** A Renderer updates one part of the page. */
type Renderer = (state: State) => void;
