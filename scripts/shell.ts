// Runs commands as a user's shell would.
import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { once } from "node:events";

export const INSTALL = "npm install --prefer-offline --no-audit --no-fund";

/** The settings that pnpm hands to a script would reach npm, which a user's shell does not do. */
export const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle)_|pnpm_|INIT_CWD|NODE_PATH|LAB_|WORKBOOK_|OPENAI_|DATABASE_URL|DOCS_|HOST$|PORT$)/i.test(
        name,
      ),
  ),
);

/** Through the system's shell, since npm and npx are batch files on Windows. It gives the output. */
export async function run(cwd: string, command: string, expectedCode = 0): Promise<string> {
  let output = "";
  const child = exec(command, { cwd, env }, (_error, stdout, stderr) => {
    output = stdout + stderr;
  });
  const [code] = await once(child, "close");
  assert.equal(code, expectedCode, `${command} exited with ${code}, in ${cwd}:\n${output}`);
  return output;
}
