// The pictures that stand in for a story where no script runs.

import { renderSvg, type StoryStep } from "compactify";

/** `still` is a step, or `all`. By default it is the figure's own `step`, or else the last. */
export function stillsOf(
  story: string,
  steps: StoryStep[],
  attributes: Record<string, string>,
  still = attributes.step ?? "end",
): { svg: string; alt: string }[] {
  const shown = steps.filter(({ hidden }) => !hidden);
  const wanted = still === "all" ? shown.map((_, index) => `${index + 1}`) : [still];
  return wanted.map((step) => {
    const svg = renderSvg({
      figure: "pg-story",
      input: story,
      attributes: { ...attributes, step },
    });
    const told = step === "end" ? shown.at(-1) : shown[Math.ceil(Number(step)) - 1];
    const alt = told ? `${told.sql} ${told.caption}` : "The table before the first statement.";
    return { svg, alt: alt.replace(/\s+/g, " ") };
  });
}
