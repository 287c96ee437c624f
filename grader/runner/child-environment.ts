/** None of V8's: under any of those, Node 20 compiles its own modules anew, which takes 0.1 s. */
export const CHILD_NODE_FLAGS = [
  "--experimental-vm-modules",
  "--disable-warning=ExperimentalWarning",
];

/** What Node and Windows need in order to start. */
const PASSED_ON = ["PATH", "PATHEXT", "SystemRoot", "ComSpec"];

/** Nothing else of the shell's gets through, so no key leaks and no setting changes a verdict. */
export function childEnvironment(scratchDir: string): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]])),
    ...Object.fromEntries(
      ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"].map((name) => [name, scratchDir]),
    ),
    OPENAI_API_KEY: "sk-workbook-offline",
    NO_COLOR: "1",
    TZ: "UTC",
  };
}
