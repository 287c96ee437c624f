import type * as Costs from "../../course/labs/costs.ts";
import { costsLab } from "../../course/labs/costs.ts";
import {
  attempt,
  type Check,
  CheckFailure,
  plural,
  show,
  type World,
} from "../../toolbox/index.ts";

const file = "extras/costs/plot.ts";

const CACHED = "░";
const FULL_PRICE = "█";
const PLOTTED_EVERY = 5;
const TOKENS_PER_CELL = 250;

async function linesOf(
  world: World,
  costs: Costs.TurnCost[],
  tokensPerCell: number,
): Promise<string[]> {
  const draw = await world.load(costsLab, "plotCosts");
  const drawing = draw(structuredClone(costs), tokensPerCell);
  if (typeof drawing === "string") return drawing.trimEnd().split("\n");
  throw new CheckFailure({
    expected: "plotCosts returns its lines as one string.",
    happened: `It returned ${show(drawing)}.`,
    file,
  });
}

/** Shows the learner's plot of some of the turns. One that is not written yet fails its own check only. */
export async function notePlot(world: World, costs: Costs.TurnCost[]): Promise<void> {
  const sample = costs.filter(({ turn }) => turn % PLOTTED_EVERY === 0);
  const outcome = await attempt(world, () => linesOf(world, sample, TOKENS_PER_CELL));
  if (!outcome.threw) for (const line of outcome.value.slice(0, sample.length)) world.note(line);
}

export const plot: Check = {
  id: "plot",
  title: "the plot draws each turn's cached and full-price tokens to scale",
  hints: [
    "Cached tokens are a part of inputTokens. How many are left at full price?",
    "For each turn, repeat ░ for cachedTokens / tokensPerCell, and █ for the rest. Join the lines with a newline.",
  ],
  async run(world) {
    const { random } = world;
    const scale = random.int(40, 120);
    const costs = [0, 1, 2, 3].map((index): Costs.TurnCost => {
      const cachedTokens = index * random.int(600, 900);
      return { turn: index + 1, cachedTokens, inputTokens: cachedTokens + random.int(300, 2_000) };
    });
    // Too small for a cell, all cached, and far wider than a terminal.
    costs.push(
      { turn: 5, cachedTokens: 0, inputTokens: 5 },
      { turn: 6, cachedTokens: 1_500, inputTokens: 1_500 },
      { turn: 7, cachedTokens: 150 * scale, inputTokens: 400 * scale },
    );
    const lines = await linesOf(world, costs, scale);
    if (lines.length !== costs.length) {
      throw new CheckFailure({
        expected: `${costs.length} turns make ${costs.length} lines.`,
        happened: `The plot had ${plural(lines.length, "line")}.`,
        file,
        hints: [
          "The number of lines is wrong, whatever is on them.",
          "Map each cost to one line, with no heading or legend, and join them with a newline.",
        ],
      });
    }
    for (const [index, cost] of costs.entries()) {
      const cached = cost.cachedTokens / scale;
      const rest = cost.inputTokens / scale - cached;
      const drawn = (cell: string): number => (lines[index] ?? "").split(cell).length - 1;
      if (Math.abs(drawn(CACHED) - cached) <= 1 && Math.abs(drawn(FULL_PRICE) - rest) <= 1)
        continue;
      throw new CheckFailure({
        expected: `At ${scale} tokens a cell, ${show(cost)} has about ${Math.round(cached)} ${CACHED} and ${Math.round(rest)} ${FULL_PRICE}.`,
        happened: `Its line had ${drawn(CACHED)} and ${drawn(FULL_PRICE)}.`,
        file,
        advice:
          cost.cachedTokens > 0 && Math.abs(drawn(FULL_PRICE) - rest - cached) <= 1
            ? "Cached tokens are a part of inputTokens, and do not come on top of it."
            : "Is each part of the bar its tokens over tokensPerCell, with no least or greatest width? Only what is not cached is at full price.",
      });
    }
  },
};
