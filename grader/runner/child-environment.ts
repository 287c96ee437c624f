const HEAP_LIMIT_MB = 512;

/** V8 accepts a code cache only under the flags that it was made with. */
export const CHILD_NODE_FLAGS = [
  "--experimental-vm-modules",
  "--disable-warning=ExperimentalWarning",
  // A process lives for a second or two, in which optimising and frequent collections cost more than they save.
  "--no-opt",
  "--min-semi-space-size=16",
  `--max-old-space-size=${HEAP_LIMIT_MB}`,
];

/** What Node, esbuild and Windows need in order to start. */
const PASSED_ON = ["PATH", "PATHEXT", "SystemRoot", "ComSpec", "ESBUILD_BINARY_PATH"];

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
