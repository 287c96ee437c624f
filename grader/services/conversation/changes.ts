// Each message stores only what it changed, so that any of them can be gone back to.
import { isDeepStrictEqual } from "node:util";
import type { Tables } from "../../protocol/jobs.ts";

/** By table: how many of its first rows stay, and the rows that follow them. */
export type Changes = Record<string, { kept: number; added: unknown[] }>;

export function applyChanges(all: Changes[]): Tables {
  const tables: Tables = {};
  for (const [name, { kept, added }] of all.flatMap(Object.entries)) {
    tables[name] = [...(tables[name] ?? []).slice(0, kept), ...added];
  }
  return tables;
}

/** A table that `after` lacks has not changed. */
export function changesBetween(before: Tables, after: Tables): Changes {
  const changes = Object.entries(after).map(([name, rows]) => {
    const old = before[name] ?? [];
    const first = rows.findIndex((row, index) => !isDeepStrictEqual(row, old[index]));
    const kept = first < 0 ? rows.length : first;
    return [name, { kept, added: rows.slice(kept) }];
  });
  return Object.fromEntries(changes);
}
