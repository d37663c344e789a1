// The package's main entry. It runs in Node and in browsers, and touches no DOM.

export * from "./api/bench.js";
export { init } from "./api/core.js";
export type { FigureTag } from "./api/figures.js";
export { FileSurvey } from "./api/file-survey.js";
export type { FrozenHorizonOptions } from "./api/frozen-horizon.js";
export { frozenHorizon } from "./api/frozen-horizon.js";
export type {
  Conditions,
  DeleteOptions,
  FileOptions,
  MultixactMember,
  OpenOptions,
  OwnAlgorithm,
  PruneOptions,
  UpdateOptions,
  VacuumOptions,
  Value,
  VersionOption,
} from "./api/heap-page.js";
export { HeapPage, pageQuery } from "./api/heap-page.js";
export { algorithms, storeKinds } from "./api/lists.js";
export type { StillOptions } from "./api/stills.js";
export { keySteps, renderSvg } from "./api/stills.js";
export { Story } from "./api/story.js";
export * from "./api/table-report.js";
export type { StoreOptions } from "./api/tid-store.js";
export { TidStore } from "./api/tid-store.js";
export { traceCsv } from "./api/trace-csv.js";
export * from "./api/vacuum-log.js";
export type { VacuumTableOptions } from "./api/vacuum-table.js";
export { vacuumTable } from "./api/vacuum-table.js";
export type {
  Algorithm,
  AlgorithmCheck,
  Copy,
  DecodedTuple,
  Difference,
  Doubt,
  Explanation,
  Field,
  FrozenHorizon,
  HeapPageItem,
  LookupStep,
  Outcome,
  PageHeader,
  Preset,
  Problem,
  Recipe,
  ServerSummary,
  Snapshot,
  Source,
  StoreKind,
  StoryStep,
  StoryTable,
  SurveyedBlock,
  SurveyTotals,
  Survivor,
  Timing,
  Trace,
  VacuumResult,
  Verdict,
} from "./wasm/compactify.js";
