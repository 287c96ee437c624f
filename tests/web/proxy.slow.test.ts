// The page in Chromium, behind a TLS proxy on loopback.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request as forward } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { readFiles } from "../../grader/files.ts";
import { launchBrowser, WITHOUT_BROWSER } from "../support/browser.ts";
import { makeTempDir, removeDir, writeSubmission } from "../support/submission.ts";
import { startWeb } from "./support.ts";

const SELF_SIGNED =
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem";

async function startProxy(dir: string) {
  execFileSync("openssl", SELF_SIGNED.split(" "), { cwd: dir, stdio: "ignore" });
  const pem = (name: string) => readFiles(dir, name).get(name);
  const settings = { port: 0, rewritesHost: false, passesSockets: true };
  const headersOf = ({ headers }) => ({
    ...headers,
    host: settings.rewritesHost ? `localhost:${settings.port}` : headers.host,
  });
  const server = createServer({ key: pem("key.pem"), cert: pem("cert.pem") }, (from, to) => {
    const target = { host: "127.0.0.1", port: settings.port, path: from.url, method: from.method };
    const onward = forward({ ...target, headers: headersOf(from), agent: false }, (answer) =>
      answer.pipe(to.writeHead(answer.statusCode, answer.headers)),
    );
    from.pipe(onward.on("error", () => to.writeHead(502).end()));
  });
  server.on("upgrade", (from, socket) => {
    if (!settings.passesSockets) return void socket.destroy();
    const onward = connect(settings.port, "127.0.0.1");
    const lines = Object.entries(headersOf(from)).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${from.url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(socket, onward, socket, () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { settings, url: `https://127.0.0.1:${server.address().port}/lab/` };
}

test.skipIf(WITHOUT_BROWSER[0] || process.platform === "win32")(
  "the page works once the proxy is named, and says what is wrong until then",
  async () => {
    const dir = makeTempDir();
    writeSubmission(join(dir, "steps"), {}, "stubs");
    const [{ settings, url }, browser] = await Promise.all([startProxy(dir), launchBrowser()]);
    let web = await startWeb(dir);
    onTestFinished(() => Promise.all([browser.close(), web.stop()]).then(() => removeDir(dir)));
    const { port, search } = new URL(web.url);
    settings.port = Number(port);
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    page.setDefaultTimeout(90_000);
    const shows = (text: string | RegExp) => page.getByText(text).first().waitFor();

    await page.goto(new URL(`/${search}`, url).href);
    await shows(/reached as 127.0.0.1:\d+.*--public-url/);
    settings.rewritesHost = true;
    await page.reload();
    await shows(/cannot connect.*a page at https:\/\/127.0.0.1.*--public-url/);

    await web.stop();
    web = await startWeb(dir, ["--public-url", url]);
    await page.locator(".steps").first().waitFor();

    Object.assign(settings, { rewritesHost: false, passesSockets: false });
    expect((await page.goto(`${url}?token=wrong`)).status()).toBe(403);
    await page.goto(`${url}${search}#/step/1/code?name=01-one-agent/status-tool.ts`);
    await shows("must pass WebSocket connections on");
    settings.passesSockets = true;
    await page.getByRole("textbox", { name: /^Editor/ }).pressSequentially("// proxied\n");
    await page.keyboard.press("ControlOrMeta+s");
    await expect
      .poll(() => web.read("01-one-agent/status-tool.ts"), { timeout: 90_000 })
      .toContain("// proxied");
    expect((await web.stop()).stdout).toContain(`The workbook is at ${url}${search}`);
  },
);
