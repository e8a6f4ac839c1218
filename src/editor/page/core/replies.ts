// Generated from the Rust types, which explain them, by `FLOORSIGHT_WRITE_SCHEMA=1 cargo test --lib types_of_the_page`.

import type { Plan } from "./types.js";

export type CameraEntry = {
  at?: [number, number];
  col?: number;
  detect?: number;
  fixed?: boolean;
  floor?: string;
  fov?: number;
  head?: HeadEntry[];
  heading?: number;
  height?: number;
  model?: string;
  movable?: boolean;
  name?: string;
  pixels?: number;
  range?: number;
  row?: number;
  status?: string;
  step?: number;
  target_height?: number;
  tilt?: number;
  type?: number;
  vertical_fov?: number;
};

export type Defaults = {
  clearance?: number;
  density?: Density;
  detect?: number;
  fov?: number;
  height?: number;
  max_down?: number;
  max_side?: number;
  mounts?: string;
  pixels?: number;
  range?: number;
  spacing?: number;
  standoff?: number;
  step?: number;
  target_height?: number;
  tilt?: number;
  vertical_fov?: number;
};

export type Density = number | string;

export type DoorEntry = {
  cost?: number;
  density?: Density;
  facing?: number;
  floor?: string;
  into?: string;
  line: [number, number][];
  max_down?: number;
  max_side?: number;
  models?: string[];
  must?: string;
  name?: string;
  separate?: boolean;
  sight?: string;
  single?: boolean;
  target_height?: number;
  task?: string;
  views?: number;
};

export type Drawing = {
  bounds: [number, number, number, number];
  crop?: [number, number, number, number];
  file: string;
  gap?: number;
  legend?: Record<string, string>;
  page?: number;
  threshold?: number;
  turn?: number;
};

export type FloorEntry = {
  ceiling?: number;
  drawing?: Drawing;
  elevation?: number;
};

export type HeadEntry = {
  fov?: number;
  heading: number;
  tilt?: number;
};

export type HubEntry = {
  at: [number, number];
  floor?: string;
  height?: number;
  name?: string;
};

export type ItemEntry = {
  count?: number;
  name: string;
  price: number;
};

export type LegendEntry = {
  clear?: boolean;
  cost?: number;
  density?: Density;
  facing?: number;
  kind: string;
  max_down?: number;
  max_side?: number;
  models?: string[];
  mount?: boolean;
  must?: string;
  name?: string;
  person?: boolean;
  separate?: boolean;
  single?: boolean;
  target_height?: number;
  task?: string;
  views?: number;
  weight?: number;
};

export type ModelEntry = {
  detect?: number;
  fov?: number | any[];
  heads?: number;
  height?: number;
  install?: number;
  mbps?: number;
  outdoor?: boolean;
  pixels?: number;
  price?: number;
  range?: number;
  step?: number;
  target_height?: number;
  tilt?: number;
  vertical_fov?: number | any[];
  watts?: number;
};

export type PersonEntry = {
  at: [number, number];
  floor?: string;
  name?: string;
};

export type PlanBuilder = {
  camera?: CameraEntry[];
  cell_size?: number;
  currency?: string;
  defaults?: Defaults;
  door?: DoorEntry[];
  drawing?: Drawing;
  floor?: Record<string, FloorEntry>;
  hub?: HubEntry[];
  intended?: string[];
  item?: ItemEntry[];
  legend?: Record<string, LegendEntry>;
  map?: string;
  model?: Record<string, ModelEntry>;
  obstacle?: SolidEntry[];
  origin?: [number, number];
  person?: PersonEntry[];
  pole?: PoleEntry[];
  quote?: QuoteEntry;
  shape?: Shape[];
  size?: [number, number];
  units?: string;
  version?: number;
  wall?: SolidEntry[];
  window?: WindowEntry[];
  zone?: ZoneEntry[];
};

export type PoleEntry = {
  at: [number, number];
  cameras?: number;
  floor?: string;
  height?: number;
  name?: string;
};

export type QuoteEntry = {
  cable_price?: number | string;
  client?: string;
  company?: string;
  date?: string;
  days?: number;
  logo?: string;
  margin?: number;
  number?: string | number;
  tax?: number;
  terms?: string;
};

export type Shape = {
  area?: [number, number][];
  floor_only?: boolean;
  line?: [number, number][];
  mount?: boolean;
  room?: [number, number];
  symbol?: string;
  width?: number;
};

export type SolidEntry = {
  area?: [number, number][];
  floor?: string;
  height?: number;
  holes?: [number, number][][];
  line?: [number, number][];
  mount?: boolean;
  name?: string;
  sight?: string;
  thickness?: number;
};

export type WindowEntry = {
  floor?: string;
  line: [number, number][];
  name?: string;
  sight?: string;
};

export type ZoneEntry = {
  area: [number, number][];
  density?: Density;
  facing?: number;
  floor?: string;
  height?: number;
  holes?: [number, number][][];
  max_down?: number;
  max_side?: number;
  models?: string[];
  mount?: boolean;
  mounts?: string;
  must?: string;
  name?: string;
  outdoor?: boolean;
  person?: boolean;
  single?: boolean;
  symbol?: string;
  target_height?: number;
  task?: string;
  views?: number;
  weight?: number;
};

export type Choices = {
  case?: number;
  cell_size?: number;
  crop?: [number, number, number, number];
  gap?: number;
  legend?: Record<string, string>;
  page?: number;
  ratio?: number;
  threshold?: number;
  unit?: number;
  unknown?: string;
  width?: number;
};

export type Advice = {
  choices: Record<string, any>;
  is_about_scale: boolean;
  is_doubt: boolean;
  text: string;
};

export type Aim = {
  fov: number;
  heading: number;
  tilt: number | null;
};

export type Answered = {
  answer: Told;
  is_met: boolean;
  proposal: Plan | null;
};

export type Attached = {
  name: string;
};

export type Board = {
  headings: (number | null)[] | null;
  marked: Cell | null;
  numbers: (number | null)[] | null;
  seen: Cell[] | null;
  text: string;
  title: string;
};

export type Building = {
  box: [number, number, number, number];
  findings: Space[];
  floors: string[];
  is_empty: boolean;
  key: string;
  layers: Layers;
  more_findings: number;
  rooms: RoomLabel[];
};

export type Cell = [number, number];

export type Comparison = {
  changes: string[];
};

export type Coverage = {
  area: number;
  figure: string;
  percent: number;
  words: string;
};

export type Design = {
  bill: Figures | null;
  cables: [[number, number], [number, number], [number, number]][];
  faults: Flaw[];
  health: Said;
  hubs: Figures | null;
  price: string;
  proceeds: string | null;
  wiring: string | null;
};

export type Draft = {
  fault: string | null;
  id: string;
  name: string | null;
  revision: string | null;
  seconds: number;
};

export type Exported = {
  data: string;
  warnings: string[];
};

export type Fault = {
  help?: string;
  line?: string;
  message: string;
  needs_column?: boolean;
  path?: string[];
};

export type Figures = {
  heads: string[];
  rows: Said[][];
};

export type Finding = {
  at: Cell;
  cells: number[];
  key: string;
  kind: Slip;
  size: number;
};

export type Flaw = {
  camera: number | null;
  text: string;
};

export type Floor = {
  cell_size: number;
  cells: number[];
  cols: number;
  findings: Finding[];
  key: string;
  legend: Meaning[];
  more_findings: number;
  mounts: number[];
  origin: [number, number];
  rows: number;
};

export type Focus = {
  about: string[];
  camera: number;
  lens: string | null;
};

export type Imported = {
  cases: number;
  fault?: Fault;
  format: string;
  is_drawn: boolean;
  is_scale_guessed: boolean;
  lacks_scale: boolean;
  layers: [string, string][];
  plan?: Plan;
  stamp: string | null;
  symbols: string[];
  warnings: Advice[];
};

export type Label = {
  at: [number, number];
  height: number;
  text: string;
};

export type Layers = {
  door: [number, number][][];
  glass: [number, number][][];
  ground: [number, number][][];
  ignored: [number, number][][];
  obstacle: [number, number][][];
  outdoor: [number, number][][];
  private: [number, number][][];
  wall: [number, number][][];
};

export type Lesson = {
  answer: string;
  boards: Board[];
  doors: Cell[];
  routes: Cell[][];
  text: string;
};

export type Looked = {
  building: Building | null;
  fault: Fault | null;
  floor: Floor | null;
  is_forgotten: boolean;
  sight: Sight | null;
  warnings: string[];
};

export type Marks = {
  at_fault: [number, number][][];
  doors: [number, number][][];
  if_fails: [number, number][][];
  routes: Route[];
};

export type Meaning = {
  kind: string;
  must: string | null;
  name: string | null;
  person: boolean;
  symbol: string;
  weight: number;
  zone: boolean;
};

export type Mood = "plain" | "good" | "poor";

export type Priced = {
  currency: string | null;
  models: Record<string, ModelEntry>;
  warnings: string[];
};

export type Replies = {
  ask: Answered;
  attach: Attached;
  compare: Comparison;
  drawing: ShownDrawing;
  example: Resumed;
  export: Exported;
  grounds: Plan;
  import: Imported;
  keep: Revised;
  look: Looked;
  open: Resumed;
  prices: Priced;
  progress: Searching;
  raw_draft: Exported;
  refused: Fault;
  resume: Resumed;
  retell: Told;
  room: [number, number][][];
  save: Saved;
  start: Start;
  teach: Lesson;
  upgrade: Plan;
  upload: Resumed;
  yard: [number, number][][][];
};

export type Resumed = {
  id: string;
  others?: number;
  revision: string | null;
  source: string;
  work: Record<string, any> | null;
};

export type Revised = {
  is_taken: boolean;
  revision: string | null;
};

export type RoomLabel = {
  at: [number, number];
  place: number;
  width: number;
};

export type Route = {
  is_bad: boolean;
  line: [number, number][];
  sightings: Stretch[];
};

export type Said = {
  mood: Mood;
  text: string;
};

export type Saved = {
  conflict: string | null;
  drawing: string | null;
  stamp: string | null;
};

export type Searching = {
  cameras: CameraEntry[] | null;
  is_solved: boolean;
  layout: number;
  standings: Standings | null;
};

export type ShownDrawing = {
  groups: string[];
  height: number;
  image: string | null;
  labels: Label[];
  pages: number;
  strokes: Stroke[];
};

export type Sight = {
  cameras: Stand[];
  coverage: Coverage;
  design: Design;
  facts: [string, string][];
  focus: Focus | null;
  seen?: number[];
  view?: number[];
  views?: Views;
  zones: Zone[];
};

export type Slip = "leak" | "sealed" | "hollow";

export type Space = {
  at: [number, number];
  key: string;
  kind: Slip;
  rings: [number, number][][];
  size: number;
};

export type Stand = {
  at: [number, number];
  heads: Aim[];
  number: number;
  sees: string;
  title: string;
  zoom: [number, number] | null;
};

export type Standings = {
  best: string;
  bound: string;
  percent: number;
};

export type Start = {
  drafts: Draft[];
  files: string[];
  folder: string;
  opening: string | null;
};

export type Stretch = {
  camera: string;
  line: [number, number][];
};

export type Stroke = {
  fill: boolean;
  grey: number;
  group: number | null;
  lines: number[][];
  width: number;
};

export type Told = {
  badge: Said | null;
  finding: string;
  marks: Marks;
  notes: Said[];
  proof: string;
  tables: Figures[];
};

export type Views = {
  blind: [number, number][][];
  exposed: [number, number][][];
  missed: [number, number][][];
  seen: [number, number][][];
  view: [number, number][][];
};

export type Zone = {
  detail: string | null;
  extent: string;
  is_demand: boolean;
  item: string | null;
  name: string;
  patch: [number, number][][];
  symbol: string | null;
  verdict: Said;
};
