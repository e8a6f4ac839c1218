// The shapes of the page's own data. Those of the plan file and of the replies are generated, in `replies.ts`.

import type * as Rust from "./replies.js";

export type * from "./replies.js";

/** Metres with y up, or pixels with y down. */
export type Point = [number, number];
/** Left, bottom, right and top. */
export type Box = [number, number, number, number];
/** Outlines run against the clock, and holes with it. */
export type Rings = Point[][];
/** A row and a column. */
export type Cell = [number, number];
/** Pairs of a first cell and a count, row by row. */
export type Runs = number[];
/** The way from the top of a plan to one value. */
export type Path = (string | number)[];
export type Kind = NonNullable<Rust.LegendEntry["kind"]>;
export type Table = Record<string, any>;

/** The plan file as JSON, with the `_text` that it was read from. Its entries have the place that they had there as `_from`. */
export type Plan = Table & Rust.PlanBuilder & { _text: string };
export type Camera = Table & Rust.CameraEntry;
export type Item = Table & { line?: Point[]; area?: Point[]; holes?: Rings; room?: Point; at?: Point };
/** The list that an item is in and its place there, as "wall/3". */
export type Ref = string;

/** The reply to each request. The static page's host adds to some, and has two of its own. */
export type Reply = Omit<Rust.Replies, "refused" | "start" | "save" | Opening> &
  Record<Opening, Opened> &
  Record<"ping" | "fork" | "stop" | "readers" | "remove", object> & {
    start: Home;
    save: Rust.Saved & { downloads?: { name: string; data: string }[]; is_kept?: boolean };
  };
type Opening = "open" | "example" | "upload" | "resume";
export type Home = Rust.Start & { browser?: { lacksReaders: boolean } };

export type Grid = Rust.Floor & { ids: Uint16Array };

/** All that is kept of a document between visits. */
export type Work = {
  name: string;
  plan: Plan | null;
  stamp: string | null;
  format: string | null;
  cases: number;
  reading: Reading;
  /** The contest's input, and its other cases that were edited. */
  input?: string;
  edited?: Record<number, Plan>;
  /** The design that changes are listed against. */
  earlier?: Plan;
  /** Only in a draft: the search whose proposal is open, and whether the plan is that of the file. */
  job?: Job;
  is_saved?: boolean;
};
export type Opened = Omit<Rust.Resumed, "work"> & { work: Work | null; isCopy?: boolean };

export type Importing = {
  file: string;
  reading: Reading;
  /** The floor that it becomes, if it is not the whole plan. */
  floor?: string;
  result: Rust.Imported | null;
  bounds: Box | null;
  names: string[];
  roles: string[];
  firstRoles: string[];
  firstLegend: Reading["legend"];
  past: Reading[];
  future: Reading[];
  busy: boolean;
  hovered: string | null;
};
export type Reading = Rust.Choices;

export type Job = {
  id: string;
  question: Table;
  floor: string;
  /** The plan that was asked about, and how many of its cameras the search was given. */
  basis: Plan;
  kept: number;
  running: boolean;
  started: number;
  progress: Rust.Standings | null;
  answer: Rust.Told | null;
  /** The units and the hubs that the answer was worded with, if not those of the basis. */
  toldOn?: string;
  proposal: Plan | null;
  today: Rust.Sight | null;
  after: Rust.Sight | null;
};

export type Selection =
  | { type: "items"; refs: Ref[]; segment?: number }
  | { type: "camera"; index: number }
  | { type: "symbol"; symbol: string }
  | { type: "model"; name: string };

/** A place of the pointer or of the keyboard's cursor. */
export type Pointer = { at: Point; pixel: Point; shift: boolean; free: boolean };

/** A mode of the pointer. `drag` starts from the last `press`, and `click` is a press that did not move. */
export type Tool = {
  id: string;
  label: string;
  /** What stands under its icon, if the first word of its label will not do. */
  word?: string;
  key?: string;
  hint: string;
  cursor?: string;
  offered?: () => boolean;
  press?: (pointer: Pointer) => boolean | void;
  drag?: (pointer: Pointer) => void;
  drop?: (pointer: Pointer) => void;
  click?: (pointer: Pointer) => void;
  hover?: (pointer: Pointer) => void;
  finish?: () => boolean;
  typed?: (key: string) => boolean;
  cancel?: () => boolean;
  draw?: (pen: CanvasRenderingContext2D) => void;
};
