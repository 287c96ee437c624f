// The file that Node starts in a child process.
import { runBundle } from "../protocol/cached-bundle.ts";
import type * as Child from "./main.ts";

const [role = "", mode] = process.argv.slice(2);
const { exports, saveCodeCache } = runBundle<typeof Child>(__dirname, "child", {
  hasCodeCache: role !== "prepare",
});
exports
  .start({ role, isUnlocked: mode === "unlocked", buildDir: __dirname, saveCodeCache })
  .catch((error) => {
    // The SDK's own handler would print only "Unhandled rejection".
    console.error(error);
    process.exit(1);
  });
