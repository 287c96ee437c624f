import assert from "node:assert/strict";
import { join } from "node:path";
import { connectTo, startWeb } from "../tests/web/support.ts";

/** That an installed workbook can build its page, and finds the SDK's types, with what it came with. */
export async function checkWeb(project: string, workbook: string): Promise<void> {
  const bin = join(workbook, "bin", "agents-workbook.js");
  const web = await startWeb(project, ["--port", "0"], { bin, env: { NODE_PATH: undefined } });
  try {
    assert.match(await (await fetch(web.url)).text(), /data:font\/woff2.*Be the model/s);
    const { server } = await connectTo(web.url);
    const text =
      'import { Agent } from "@openai/agents";\nimport pg from "pg";\nnew Agent({ name: [pg.Pool, process.pid].length });';
    const problems = await server.$call("typeErrors", {
      path: "01-one-agent/hello-agent.ts",
      text,
    });
    assert.match(
      JSON.stringify(problems),
      /^\[[^\]]*"Type 'number' is not assignable to type 'string'."\}\]$/,
    );
    assert.equal((problems as unknown[]).length, 1);
  } finally {
    await web.stop();
  }
  console.log(`The browser workbook is served from ${workbook}, with the SDK's types.`);
}
