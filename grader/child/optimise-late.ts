import { setFlagsFromString } from "node:v8";

/** About twenty times V8's own threshold. Node 22 has V8 12, which names the setting differently. */
const THRESHOLD =
  Number.parseInt(process.versions.v8, 10) < 12
    ? "--interrupt-budget=1500000"
    : "--invocation-count-for-turbofan=50000";

/**
 * Has V8 optimise only code that is very hot. A step ends before most optimised code has paid for
 * its compiling. Call it after loading: V8 refuses a code cache that was made under other flags.
 */
export function optimiseLate(): void {
  setFlagsFromString(THRESHOLD);
}
