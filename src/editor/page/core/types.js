// The shapes of the data. A `Plan` is the plan file as JSON, and the replies are those of `src/editor/`.

/**
 * @typedef {[number, number]} Point Metres with y up, or pixels with y down.
 * @typedef {[number, number, number, number]} Box Left, bottom, right and top.
 * @typedef {[number, number]} Cell A row and a column.
 * @typedef {(string | number)[]} Path The way from the top of a plan to one value.
 * @typedef {number[]} Runs Pairs of a first cell and a count, row by row.
 * @typedef {Record<string, any>} Table
 * @typedef {"floor" | "wall" | "door" | "glass" | "outside"} Kind
 */

/**
 * `_from` is the place that an item or a camera had in the plan's `_text`, by which saving finds its comments.
 * @typedef {Table & {line?: Point[], area?: Point[], holes?: Point[][], room?: Point, at?: Point}} Item
 * @typedef {Item & {symbol?: string, mount?: boolean, width?: number, floor_only?: boolean}} Shape
 * @typedef {string} Ref The list that an item is in and its place there, as "wall/3".
 * @typedef {Table & {at?: Point, row?: number, col?: number, heading?: number}} Camera
 * @typedef {Table & {_text: string, cell_size?: number, origin?: Point, size?: Point, map?: string, shape?: Shape[],
 *   camera?: Camera[], legend?: Record<string, Table>, model?: Record<string, Table>, defaults?: Table,
 *   zone?: Item[], door?: Item[], floor?: Record<string, Table>, drawing?: {file: string, page?: number, bounds: Box, turn?: number} & Reading}} Plan
 */

/**
 * @typedef {{message: string, help?: string, path?: Path, line?: string, needs_column?: boolean}} Fault
 * @typedef {{kind: "leak" | "sealed" | "hollow", at: Cell, size: number, cells: Runs}} Finding
 * @typedef {{symbol: string, kind: Kind, weight: number, person: boolean, zone: boolean, name: string | null,
 *   must: string | null}} Meaning
 * @typedef {{key: string, rows: number, cols: number, cell_size: number, origin: Point, legend: Meaning[],
 *   cells: number[], mounts: Runs, findings: Finding[], more_findings: number}} Floor
 * @typedef {Floor & {ids: Uint16Array}} Grid
 * @typedef {Point[][]} Rings Outlines run against the clock, and holes with it.
 * @typedef {{kind: "sealed" | "hollow", at: Point, size: number, rings: Rings}} Space
 * @typedef {{key: string, box: Box, floors: string[], rooms: {place: number, at: Point, width: number}[],
 *   layers: Record<"ground" | "outdoor" | "private" | "obstacle" | "wall" | "glass" | "door", Rings>,
 *   is_empty: boolean, findings: Space[], more_findings: number}} Building One floor of it.
 * @typedef {Record<"seen" | "blind" | "view" | "missed" | "exposed", Rings>} Views
 * @typedef {{camera: number, distance: number, side: number | null, down: number, density: number}} TaskView
 * @typedef {{percent: number, area: number, weight: number}} Share
 * @typedef {{name: string, percent: number, area: number, must: string | null, is_met: boolean | null, symbol?: string,
 *   place?: number | null, seen_by?: TaskView | null}} Zone Or a door that must be seen. `place` counts the zones of the floor that is shown.
 * @typedef {{at: Point, heads: {heading: number, fov: number, tilt?: number}[], seen_area: number, alone_area: number | null,
 *   masks?: string[]}} Stand
 * @typedef {{cameras: Stand[], seen?: Runs, view?: Runs, views?: Views, floor: Share, zones: Zone[],
 *   price: number | null}} Sight
 * @typedef {{floor?: Floor, building?: Building, sight?: Sight, warnings: string[], fault?: Fault,
 *   is_forgotten?: boolean}} Look
 */

/**
 * A drawing, in shares of its width from its lower left corner.
 * @typedef {{group: number | null, fill: boolean, grey: number, width: number, lines: number[][]}} Stroke
 * @typedef {{height: number, pages: number, image?: string, strokes: Stroke[],
 *   labels: {text: string, at: Point, height: number}[], groups: string[]}} Sheet
 * @typedef {{page?: number, case?: number, width?: number, ratio?: number, crop?: Box, cell_size?: number, gap?: number,
 *   threshold?: number, unknown?: Kind, legend?: Record<string, string>}} Reading
 * @typedef {{text: string, choices: Reading, is_about_scale: boolean}} Advice
 * @typedef {{plan?: Plan, format: string, cases: number, layers: [string, string][], symbols: string[],
 *   warnings: Advice[], is_scale_guessed?: boolean, lacks_scale?: boolean,
 *   stamp: string | null, fault?: Fault}} Imported
 */

/**
 * All that is kept of a document between visits. `edited` holds the other cases of a contest's `input`, and `intended`
 * the findings that were passed. A draft also has the `job` whose proposal is open, and says if its plan `is_saved`.
 * @typedef {{name: string, plan: Plan | null, stamp: string | null, format: string | null, cases: number,
 *   reading: Reading, input?: string, edited?: Record<number, Plan>, intended?: string[], job?: Job,
 *   is_saved?: boolean}} Work
 * @typedef {{id: string, source: string, work: Work | null, revision: string | null, others?: number,
 *   isCopy?: boolean}} Opened
 * @typedef {{id: string, name?: string, seconds: number, fault?: string, revision?: string}} Draft
 * @typedef {{folder: string, files: string[], drafts: Draft[], opening: string | null,
 *   browser?: {lacksReaders: boolean}}} Start
 * @typedef {{file: string, reading: Reading, result: Imported | null, bounds: Box | null, names: string[],
 *   roles: string[], firstRoles: string[], firstLegend: Reading["legend"], past: Reading[], future: Reading[],
 *   busy: boolean, hovered: string | null}} Importing
 */

/**
 * @typedef {{question: Table, basis: Plan, kept: number, running: boolean, started: number, value: number | null,
 *   bound: number | null, answer: Table | null, finding: string, proof: string, proposal: Plan | null,
 *   today: Sight | null, after: Sight | null, warnings: string[], id: string, marks: Marks | null, isFailed?: boolean, floor: string}} Job
 * @typedef {{doors: Point[][], routes: {line: Point[], watched?: number, sightings?: Table[]}[], if_fails: Point[][],
 *   at_fault: Rings}} Marks What an answer shows on the floor, in metres.
 * @typedef {{title: string, text: string, numbers?: (number | null)[] | null, seen?: Cell[] | null,
 *   marked?: Cell | null, headings?: (number | null)[] | null}} Board
 * @typedef {{answer: string, boards: Board[], text: string, doors: Cell[], routes: Cell[][]}} Lesson
 * @typedef {{type: "items", refs: Ref[], segment?: number} | {type: "camera", index: number}
 *   | {type: "symbol", symbol: string} | {type: "model", name: string}} Selection
 */

/**
 * A place of the pointer or of the keyboard's cursor.
 * @typedef {{at: Point, pixel: Point, shift: boolean, free: boolean}} Pointer
 * A mode of the pointer. `drag` starts from the last `press`, and `click` is a press that did not move.
 * @typedef {{id: string, label: string, key?: string, hint: string, cursor?: string, offered?: () => boolean,
 *   press?: (pointer: Pointer) => boolean | void, drag?: (pointer: Pointer) => void, drop?: (pointer: Pointer) => void,
 *   click?: (pointer: Pointer) => void, hover?: (pointer: Pointer) => void, finish?: () => boolean,
 *   typed?: (key: string) => boolean, cancel?: () => boolean, draw?: (pen: CanvasRenderingContext2D) => void}} Tool
 */

export {};
