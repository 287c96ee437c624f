/**
 * Notes the state of the process, and gives a function that says whether it is still so: with no
 * timer left running, and no global added or replaced, nor a member of one or of its prototype.
 */
export function watchForLeftovers(): () => boolean {
  const holders = [...valuesOf(globalThis).values()]
    .flatMap((value) => [value, Object(value).prototype])
    .filter((value) => value === Object(value) && value !== globalThis && value !== process);
  const before = new Map([globalThis, ...holders].map((holder) => [holder, valuesOf(holder)]));
  return () =>
    !process.getActiveResourcesInfo().includes("Timeout") &&
    [...before].every(([holder, known]) => isUnchanged(known, valuesOf(holder)));
}

/** Stands for a getter's value. Node loads some globals through one, which then replaces itself. */
const NOT_READ = Symbol("not read");

function valuesOf(holder: object): Map<string, unknown> {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(holder));
  return new Map(descriptors.map(([name, { get, value }]) => [name, get ? NOT_READ : value]));
}

function isUnchanged(before: Map<string, unknown>, now: Map<string, unknown>): boolean {
  return (
    before.size === now.size &&
    [...before].every(([name, value]) => value === NOT_READ || Object.is(value, now.get(name)))
  );
}
