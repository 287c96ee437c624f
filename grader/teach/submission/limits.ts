import { Refusal } from "./refusal.ts";

const MB = 2 ** 20;

/** Each is well above a whole project with its `node_modules`. docs/marking-a-class.md states them. */
const LIMITS = {
  archiveBytes: { most: 1_024 * MB, excess: "An archive is larger than 1 GB" },
  archiveEntries: { most: 500_000, excess: "An archive has more than 500,000 entries" },
  archives: { most: 10, excess: "There are more than 10 archives" },
  listedFiles: { most: 50_000, excess: "There are more than 50,000 files outside node_modules" },
  takenFiles: { most: 2_000, excess: "The steps hold more than 2,000 files" },
  takenBytes: { most: 50 * MB, excess: "The steps hold more than 50 MB" },
};

export function refuseOver(limit: keyof typeof LIMITS, amount: number): void {
  const { most, excess } = LIMITS[limit];
  if (amount <= most) return;
  throw new Refusal("refused", `${excess}, which is the limit. Hand in just the code in steps/.`);
}
