/** A change in a pass rate, from -1 to 1, with its 95% interval. */
export interface Difference {
  mean: number;
  low: number;
  high: number;
}

/**
 * Takes one number for each case: its pass rate after, less its pass rate before. Repeats of a case
 * are not independent, so they sharpen that number and never add to the count.
 *
 * This is a paired t interval with two cases added, one that got wholly better and one wholly worse,
 * as in Bonett and Price's interval for paired proportions. Without them, a few cases that moved
 * alike would have no variance, and would look certain.
 */
export function pairedDifference(changes: number[]): Difference {
  const padded = [...changes, 1, -1];
  const centre = meanOf(padded);
  const freedom = padded.length - 1;
  const standardError = Math.sqrt(meanOf(padded.map((one) => (one - centre) ** 2)) / freedom);
  const margin = studentT(freedom) * standardError;
  return {
    mean: meanOf(changes),
    low: Math.max(-1, centre - margin),
    high: Math.min(1, centre + margin),
  };
}

export function meanOf(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The 97.5% quantile, by its Cornish-Fisher series: within 1% from 3 degrees of freedom on. */
function studentT(freedom: number): number {
  return 1.96 + 2.372 / freedom + 2.823 / freedom ** 2 + 2.556 / freedom ** 3;
}
