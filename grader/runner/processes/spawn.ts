import { type ChildProcess, fork } from "node:child_process";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface ProcessOptions {
  /** Waits for a debugger before it runs anything. */
  inspect?: boolean;
  /** Added to the scrubbed environment. */
  env?: NodeJS.ProcessEnv;
  /** Confines the process: it may read these paths, use its scratch folder, and start no program. */
  readable?: string[];
  /** A folder that a confined process may change too, as it could at home. */
  writable?: string;
  /** Lets a confined process replace the built-ins that the grader uses, as it could at home. */
  isUnlocked?: boolean;
  /** Another process's, to be shared. Otherwise it gets one of its own. */
  scratchDir?: string;
}

/** Give it to an OwnedProcess before the event loop turns, or its end may go unheard. */
export interface Spawned {
  child: ChildProcess;
  scratchDir: string;
  buildDir: string;
  options: ProcessOptions;
}

/** None of V8's: under any of those, Node 20 compiles its own modules anew, which takes 0.1 s. */
const NODE_FLAGS = [
  "--experimental-vm-modules",
  // Later versions have it by default, and a verdict must not differ between them.
  ...("WebSocket" in globalThis ? [] : ["--experimental-websocket"]),
  "--disable-warning=ExperimentalWarning",
  "--disable-warning=SecurityWarning",
];

/** Optimising Postgres, or validating the parts that never run, costs more than a step wins back. */
const PGLITE_FLAGS = ["--no-opt", "--liftoff-only", "--wasm-lazy-validation"];

/** What Node and Windows need in order to start. */
const PASSED_ON = ["PATH", "PATHEXT", "SystemRoot", "ComSpec"];

/** Starts a process for a learner's code. `prepare` is the last part of a build. */
export function spawnChild(
  buildDir: string,
  role: "step" | "subprocess" | "prepare",
  options: ProcessOptions = {},
): Spawned {
  const { inspect, env, readable, writable, isUnlocked, scratchDir = makeScratchDir() } = options;
  const offline = join(buildDir, "offline.cjs");
  const args = isUnlocked ? [role, "unlocked"] : [role];
  const child = start(join(buildDir, "launch.cjs"), args, scratchDir, {
    // The flag reaches threads, and the variable reaches any Node that the learner's code starts.
    env: {
      ...env,
      NODE_OPTIONS: `--require ${JSON.stringify(offline)}`,
      WORKBOOK_INSPECT: inspect ? "1" : undefined,
    },
    flags: [
      ...NODE_FLAGS,
      `--require=${offline}`,
      ...(inspect ? [role === "step" ? "--inspect-wait" : "--inspect-wait=0"] : []),
      ...(readable ? permissionFlags([buildDir, ...readable], scratchDir, writable) : []),
    ],
  });
  return { child, scratchDir, buildDir, options };
}

export function spawnPglite(buildDir: string): Spawned {
  const scratchDir = makeScratchDir();
  const child = start(join(buildDir, "pglite.mjs"), [], scratchDir, { flags: PGLITE_FLAGS });
  return { child, scratchDir, buildDir, options: {} };
}

function makeScratchDir(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), `agents-workbook-step-${process.pid}-`)));
}

function start(
  script: string,
  args: string[],
  scratchDir: string,
  { env, flags }: { env?: NodeJS.ProcessEnv; flags: string[] },
): ChildProcess {
  return fork(script, args, {
    cwd: scratchDir,
    env: { ...scrubbedEnvironment(scratchDir), ...env },
    execArgv: flags,
    serialization: "advanced",
    stdio: ["ignore", "pipe", "pipe", "ipc"],
    // A process group of its own: one signal ends whatever it has started, and Ctrl-Z passes it by.
    detached: process.platform !== "win32",
  });
}

/** Nothing else of the shell's gets through, so no key leaks and no setting changes a verdict. */
function scrubbedEnvironment(scratchDir: string): NodeJS.ProcessEnv {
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

function permissionFlags(readable: string[], scratchDir: string, writable?: string): string[] {
  const known = (flag: string): boolean => process.allowedNodeEnvironmentFlags.has(flag);
  return [
    known("--permission") ? "--permission" : "--experimental-permission",
    ...[...new Set([...readable, scratchDir])].map((path) => `--allow-fs-read=${path}`),
    ...[scratchDir, writable].flatMap((path) => (path ? `--allow-fs-write=${path}` : [])),
    // For the watchdog. Once that has started, the process takes threads away from the learner.
    "--allow-worker",
    // Sockets have a guard of our own, which lets the database through.
    ...["--allow-net"].filter(known),
  ];
}
