import { plural } from "../../fixtures/text.ts";

interface Trail {
  /** The cases that were being tried, from the outermost in. */
  failed: string[];
  /** The cases before the one that failed, in the innermost loop that had any. */
  held: string[];
}

const MAX_LIST_CHARACTERS = 120;

/** Kept beside the error, since a learner's own error must reach the report unchanged. */
const trails = new WeakMap<object, Trail>();

/**
 * Tries a rule on each case in turn. A failure names its case, and the cases that held before it.
 * `describe` gives a phrase that can follow "It held", such as "with HTTP 500".
 *
 * @example
 * await forEachCase([404, 500], (status) => `with HTTP ${status}`, async (status) => { ... });
 */
export async function forEachCase<Case>(
  cases: Iterable<Case>,
  describe: (one: Case) => string,
  rule: (one: Case, index: number) => unknown,
): Promise<void> {
  const all = [...cases];
  if (all.length === 0) throw new Error("forEachCase was given no cases, so it would try nothing.");
  const held: string[] = [];
  for (const [index, one] of all.entries()) {
    const name = describe(one);
    await attempt(name, held, () => rule(one, index));
    held.push(name);
  }
}

/** Names the situation of a part of a check, such as "after a restart", in any failure there. */
export function inCase<Value>(name: string, work: () => Value | Promise<Value>): Promise<Value> {
  return attempt(name, [], work);
}

async function attempt<Value>(
  name: string,
  held: string[],
  work: () => Value | Promise<Value>,
): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Object) {
      const inner = trails.get(error) ?? { failed: [], held: [] };
      const failed = [name, ...inner.failed];
      trails.set(error, { failed, held: inner.held.length > 0 ? inner.held : held });
    }
    throw error;
  }
}

/** Adds the cases that `error` was thrown in to the text of its failure. */
export function nameCases<Text extends { expected: string; happened: string }>(
  error: unknown,
  text: Text,
): Text {
  const trail = error instanceof Object && trails.get(error);
  if (!trail) return text;
  trails.delete(error);
  const situation = trail.failed.join(", ").replace(/^./, (first) => first.toUpperCase());
  const held = [...new Set(trail.held)].filter((name) => !trail.failed.includes(name));
  return {
    ...text,
    expected: `${situation}: ${text.expected}`.replace(/: Your code /, ", your code "),
    happened: held.length > 0 ? `${text.happened}\nThe rule held ${listOf(held)}.` : text.happened,
  };
}

function listOf(names: string[]): string {
  const list = new Intl.ListFormat("en").format(names);
  return list.length <= MAX_LIST_CHARACTERS ? list : `in ${plural(names.length, "earlier case")}`;
}
