/* What the server sends, and the part of CodeMirror that the page uses. */

type Data = Record<string, string>;
type Study = Record<string, string[]>;
type Fields = Record<string, unknown>;
interface Point { x: number; y: number }

interface Message { severity: "note" | "warning" | "error"; file: string | null; line: number; text: string }
interface Answer { ok: boolean; messages: Message[] }

interface GraphNode extends Point { id: string; name: string; kind: string; line: number; data: Data }
interface GraphEdge { from: number; to: number; line: number; data: Data }
/** A formula of that node or edge names the node `read`. */
interface Reading { read: number; node?: number; edge?: number }
interface Graph { is_diagram: boolean; data: Data; nodes: GraphNode[]; edges: GraphEdge[]; readings: Reading[] }

interface Economy {
  id: number;
  draft_at: number;
  saved_at: number;
  path: string;
  is_unsaved: boolean;
  is_edited: boolean;
  files: string[];
  conflicts: string[];
  /** Missing while the text cannot be read. */
  graph?: Graph;
  /** The last that could be. */
  lastGraph?: Graph;
}

interface Workspace {
  version: number;
  can_undo: boolean;
  can_redo: boolean;
  keeps_edits: boolean;
  study: Study;
  documents: Economy[];
}

interface WorkAnswer extends Answer { state?: Workspace; document?: number; nodes?: string[]; edges?: number[] }
interface TextAnswer extends WorkAnswer { text: string; draft_at: number }

interface DatumSpec {
  name: string;
  type: "text" | "flag" | "number" | "numbers" | "choice" | "formula";
  usual: string | null;
  on_graph: boolean;
  on_edges: boolean;
  in_immediate: boolean;
  in_diagrams: boolean;
  kinds: string[];
  choices: string[];
}
interface Welcome extends WorkAnswer { folder: string; files: string[]; data: DatumSpec[]; functions: string[] }

interface SheetCell { text: string; is_number: boolean; is_locked: boolean }
interface SheetPage extends WorkAnswer {
  file: string;
  row_count: number;
  page_size: number;
  columns: { heading: string; is_read: boolean }[];
  rows: SheetCell[][];
  lines: number[];
}

interface Progress { unit: string; done: number; total: number; detail: string | null }
interface JobAnswer<Result> extends Answer { ticket: number; is_replaced: boolean; result?: Result; progress?: Progress }

interface Problem extends Message { node?: number; edge?: number; datum?: string | null }
interface Findings extends Answer { problems?: Problem[]; loops?: string[] }
interface Exploits extends Answer { count?: number; nodes?: number[]; words?: string }

interface Member { document: number; name: string }
interface Knob {
  name: string;
  label: string;
  member: number;
  value: number;
  min: number | null;
  max: number | null;
  increment: number | null;
  search_min?: number;
  search_max?: number;
  is_locked: boolean;
  is_chance: boolean;
  is_varied: boolean;
}
interface Subject { member: number; name: string; has_amount: boolean; is_product: boolean }
interface Knobs extends Answer {
  members: Member[];
  knobs: Knob[];
  knob_count: number;
  subjects: Subject[];
  columns: { member: number; name: string; sheet: string }[];
  has_choices: boolean;
}

interface Amount {
  member: number;
  label: string;
  node: string | null;
  has_spread: boolean;
  steps: number[];
  mean: number[];
  p5: number[];
  p25: number[];
  p50: number[];
  p75: number[];
  p95: number[];
  values: number[];
  counts: number[];
}
interface Estimate { value: number | null; low: number | null; high: number | null; remark: string }
interface Verdict { text: string; verdict: "met" | "open" | "not_met"; margin: string | null; doubt: string | null }
interface Runs extends Answer {
  steps: number;
  runs: number;
  players: string | null;
  members: Member[];
  measures: Estimate[];
  goals: Verdict[];
  amounts: Amount[];
  amount_count: number;
}

interface Holdings { amounts: number[]; held: number[] }
interface Frame extends Holdings { step: number; fired: number[]; moved: number[]; events: string[]; picks?: number[] }
interface Offer extends Holdings {
  choice: string;
  is_required: boolean;
  usual: number;
  options: { label: string; is_ready: boolean; node: number }[];
}
interface Played extends Answer {
  steps: number;
  is_proven: boolean;
  labels: string[];
  frames?: Frame[];
  offer?: Offer;
  is_over?: boolean;
}

/** The JSON of geevo-balance(1). */
interface Sides { measure: string; before: number | null; after: number | null }
interface Change { economy: string; name: string; label: string; before: number; after: number }
interface BalanceAnswer {
  met: boolean;
  fresh_runs: number;
  stopped: string;
  evaluations: number;
  goals: (Sides & { goal: string; met: boolean; measures?: Sides[] })[];
  changes: Change[];
  notes: string[];
}
interface Balanced extends Answer { answer?: BalanceAnswer }

interface TextPlace { line: number; ch: number }
interface TextStream {
  match(pattern: RegExp): unknown;
  next(): string | null;
  skipToEnd(): void;
}
interface TextEditor {
  getValue(lineEnd?: string): string;
  replaceRange(text: string, from: TextPlace, to: TextPlace, origin: string): void;
  posFromIndex(index: number): TextPlace;
  setOption(name: string, value: unknown): void;
  on(event: "change", handler: (editor: TextEditor, change: { origin?: string }) => void): void;
  addLineClass(line: number, where: string, name: string): object | null;
  removeLineClass(line: object, where: string): void;
  scrollIntoView(place: TextPlace, margin: number): void;
  setCursor(place: TextPlace): void;
  lineCount(): number;
  hasFocus(): boolean;
  focus(): void;
  refresh(): void;
}
declare const CodeMirror: {
  (parent: HTMLElement, options: Fields): TextEditor;
  defineMode(name: string, make: () => { token(stream: TextStream): string | null }): void;
};
