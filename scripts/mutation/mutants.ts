import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Instrumenter } from "@stryker-mutator/instrumenter";
import { folderOf, type Step } from "../../grader/course/course.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";

export interface Mutant {
  /** Within the module. */
  path: string;
  line: number;
  /** "original => replacement", on one line. A harmless mutant is recorded by this. */
  change: string;
  source: string;
  /** Words for a model or a person, which only a real model could judge. */
  isProse: boolean;
}

const MAX_QUOTE_CHARS = 70;
const SQL = /\b(SELECT|INSERT|DELETE|UPDATE|CREATE)\b/;

// Stryker asks for a logger, and has nothing to say that matters here.
const silent = new Proxy({}, { get: () => () => false }) as ConstructorParameters<
  typeof Instrumenter
>[0];

/** Stryker's mutants of a step's solution, each as a whole file. */
export async function mutantsOf(step: Step): Promise<Mutant[]> {
  const names = readdirSync(join(REFERENCE_ROOT, folderOf(step))).filter((name) =>
    name.endsWith(".ts"),
  );
  const perFile = names.map((name) => mutantsOfFile(`${folderOf(step)}/${name}`));
  return (await Promise.all(perFile)).flat();
}

async function mutantsOfFile(path: string): Promise<Mutant[]> {
  const content = readFileSync(join(REFERENCE_ROOT, path), "utf8");
  const { mutants } = await new Instrumenter(silent).instrument(
    [{ name: path, content, mutate: true }],
    {
      plugins: null,
      excludedMutations: [],
      ignorers: [],
    },
  );
  const lines = content.split("\n");
  const offsetOf = ({ line, column }: { line: number; column: number }): number =>
    lines.slice(0, line).reduce((sum, text) => sum + text.length + 1, column);

  return mutants.map(({ location, replacement, mutatorName }) => {
    const [start, end] = [offsetOf(location.start), offsetOf(location.end)];
    const original = content.slice(start, end);
    // Stryker swaps nodes of the tree. As text, `a ?? b` could bind differently than the node did.
    const inserted = mutatorName === "LogicalOperator" ? `(${replacement})` : replacement;
    return {
      path,
      line: location.start.line + 1,
      change: `${quote(original)} => ${quote(replacement)}`,
      source: content.slice(0, start) + inserted + content.slice(end),
      isProse: mutatorName === "StringLiteral" && /\S\s+\S/.test(original) && !SQL.test(original),
    };
  });
}

function quote(code: string): string {
  return code.replace(/\s+/g, " ").slice(0, MAX_QUOTE_CHARS).trim();
}
