import { scaleLinear } from "d3-scale";
import type { Chart, Mark } from "../types";

/** What a mark needs so that it can be hovered over, focused and clicked. */
export type Hover = (mark: Mark) => Record<string, unknown>;

/** From nothing to past every interval. Odds always run from none to all. */
export function valueScale(chart: Chart, range: [number, number]) {
  const ends = chart.marks.flatMap((it) => [it.low, it.high, it.against ?? 0]);
  const [low, high] = chart.isOdds ? [0, 1] : [Math.min(0, ...ends), Math.max(0, ...ends)];
  const scale = scaleLinear([low, high > low ? high : 1], range).nice(5);
  const words = (tick: number) => {
    const amount = (chart.kind === "share" || chart.kind === "points" ? 100 * tick : tick).toLocaleString("en", {
      maximumFractionDigits: 3,
    });
    return chart.kind === "share" ? `${amount}%` : chart.kind === "points" && tick > 0 ? `+${amount}` : amount;
  };
  return {
    scale,
    ticks: (chart.isOdds ? [0, 0.25, 0.5, 0.75, 1] : scale.ticks(5)).map((tick) => ({
      at: scale(tick),
      words: words(tick),
      isMain: tick === (chart.isOdds ? 0.5 : 0),
    })),
  };
}

export const distinct = (marks: Mark[], part: "label" | "series") => [...new Set(marks.map((it) => it[part]))];
