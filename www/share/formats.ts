// What a figure can be exported as.

import type { Progress } from "./film.js";

export const FORMATS = ["svg", "png", "gif", "video", "html"] as const;
export type ExportFormat = (typeof FORMATS)[number];

export function isAnimation(format: ExportFormat): format is "gif" | "video" {
  return format === "gif" || format === "video";
}

export interface ShareOptions {
  /** Whether to include the rows of a page or a catalog that the user opened. False by default. */
  includeData?: boolean;
}

export type ExportOptions = ShareOptions & Progress;
