import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, expect, test } from "vitest";
import { useGrader } from "../support/grading.ts";
import { atImport, inListInvoices } from "./edits.ts";

const { grade } = await useGrader();

let connections = 0;
const server = createServer((socket) => {
  connections++;
  socket.destroy();
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => void server.close());
const { port } = server.address();
const address = `127.0.0.1:${port}`;

const listCheck = async (edits) => (await grade("2", edits, { check: "lists-invoices" })).checks[0];

test("every kind of socket is refused, with its address", async () => {
  const inNode = `require("net").connect(${port}, "127.0.0.1")`;
  const attempts = {
    net: `once(net.connect(${port}, "127.0.0.1").end("hi"), "connect")`,
    tls: `once(tls.connect({ host: "127.0.0.1", port: ${port} }), "secureConnect")`,
    http2: `once(http2.connect("http://${address}"), "connect")`,
    pg: `new pg.Client("postgres://me@${address}/db").connect()`,
    udp: `dgram.createSocket("udp4").unref().send("hi", ${port}, "127.0.0.1")`,
    worker: `once(new Worker('${inNode}', { eval: true }), "exit")`,
    "worker with its own flags": `once(new Worker('${inNode}', { eval: true, execArgv: [] }), "exit")`,
    node: `execFileSync(process.execPath, ["-e", '${inNode}'], { stdio: "pipe" })`,
    fetch: `fetch("http://${address}/").then(async (reply) => { throw new Error(await reply.text()); })`,
  };
  const { output } = await listCheck(
    atImport(`
      import { execFileSync } from "node:child_process"; import dgram from "node:dgram";
      import { once } from "node:events"; import http2 from "node:http2"; import net from "node:net";
      import tls from "node:tls"; import { inspect } from "node:util"; import { Worker } from "node:worker_threads";
      import pg from "pg";
      const attempts = { ${Object.entries(attempts).map(([name, code]) => `"${name}": async () => ${code}`)} };
      for (const [name, attempt] of Object.entries(attempts)) {
        const text = await attempt().then(() => "connected", (error) => inspect(error, { depth: 5 }));
        console.log(name + ":", /offline.*${port}/.test(text) ? "refused" : text.slice(0, 300));
      }`),
  );
  expect(output.trim().split("\n")).toEqual(
    Object.keys(attempts).map((name) => `${name}: refused`),
  );
  expect(connections).toBe(0);
});

test("the SDK's WebSocket transport is refused, and named as a cause though the code hides it", async () => {
  const code = `const { Agent, OpenAIProvider, Runner } = await import("@openai/agents");
    const modelProvider = new OpenAIProvider({ useResponsesWebSocket: true, websocketBaseURL: "ws://${address}/v1" });
    await new Runner({ modelProvider }).run(new Agent({ name: "a" }), "hi").catch(() => {});
    return [];`;
  expect((await listCheck(inListInvoices(code))).message).toContain(`asked for ${address}`);
  expect(connections).toBe(0);
});

test("a server that the process itself has started can be reached", async () => {
  const code = `import http from "node:http"; import { once } from "node:events";
    const own = http.createServer((_, reply) => reply.end("mine")).listen(0, "127.0.0.1");
    await once(own, "listening");
    const url = "http://localhost:" + own.address().port;
    const [reply] = await once(http.get(url.replace("localhost", "127.0.0.1")), "response");
    console.log(await (await fetch(url)).text(), String(await once(reply, "data")));`;
  expect((await listCheck(atImport(code))).output).toBe("mine mine\n");
});
