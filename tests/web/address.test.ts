import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { refusalOf } from "../../grader/web/server/access.ts";
import { listen } from "../../grader/web/server/address.ts";
import { codespaceUrl, parsePublicUrl } from "../../grader/web/server/public-url.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";

let dir: string;
beforeEach(() => {
  dir = makeTempDir();
  fs.mkdirSync(join(dir, "steps"));
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(dir);
  return () => void [cwd.mockRestore(), vi.unstubAllEnvs(), removeDir(dir)];
});

async function serve(wanted?: number) {
  const server = createServer();
  onTestFinished(() => void server.close());
  const { port, token } = await listen(server, wanted);
  expect(server.address()).toMatchObject({ address: "127.0.0.1" });
  return { address: { port, token }, stop: () => once(server.close(), "close") };
}

test.each([undefined, 0])(
  "a second server (port %s) leaves the first its address",
  async (port) => {
    const [first, second] = [await serve(), await serve(port)];
    expect(second.address.token).not.toBe(first.address.token);
    await Promise.all([first.stop(), second.stop()]);
    expect((await serve()).address).toEqual(first.address);
    expect((await serve(second.address.port)).address).toEqual(second.address);
  },
);

test("a token is given up with a port that another program has taken", async () => {
  const first = await serve();
  const file = join(dir, ".workbook/web/address.json");
  fs.writeFileSync(file, JSON.stringify({ version: 1, ...first.address }));
  await serve();
  await first.stop();
  expect((await serve(first.address.port)).address.token).not.toBe(first.address.token);
});

const PUBLIC = "https://lab.example:8443";
test.each([
  [PUBLIC, "lab.example:8443", PUBLIC, undefined],
  [PUBLIC, "lab.example", PUBLIC, undefined],
  [PUBLIC, "localhost:4600", PUBLIC, undefined],
  [PUBLIC, "localhost:4600", "https://localhost:4600", undefined],
  [PUBLIC, "127.0.0.1:4600", "http://127.0.0.1:4600", undefined],
  ["http://localhost:8080", "localhost:8080", "http://localhost:8080", undefined],
  [PUBLIC, "other.example", PUBLIC, "reached as other.example"],
  [PUBLIC, "lab.example:8443", "https://lab.example", "a page at https://lab.example,"],
  [PUBLIC, "lab.example:8443", "http://lab.example:8443", "a page at http://lab"],
  [PUBLIC, "lab.example:8443", "null", "a page at null"],
  [undefined, "localhost:8080", undefined, "--port 4600 --public-url"],
  [undefined, "localhost:4600", PUBLIC, `a page at ${PUBLIC}`],
])("named %s, with Host %s and Origin %s: %s", (named, host, origin, reason) => {
  const access = { token: "right", publicUrl: named && parsePublicUrl(named) };
  const refusal = (token: string) =>
    refusalOf(
      { url: `/?token=${token}`, headers: { host, origin }, socket: { localPort: 4600 } },
      access,
    );
  expect(refusal("right")).toEqual(reason && expect.stringContaining(reason));
  expect(refusal("wrong")).toContain("token");
});

test.each([
  ["lab.example", "such as https://"],
  ["localhost:8080", "such as https://"],
  ["https://lab.example/?token=a", "no user name, ? or #"],
  ["http://lab.example", "needs https"],
])("%s is no public address", (text, reason) => {
  expect(() => parsePublicUrl(text)).toThrow(reason);
});

test("a codespace's address comes from its variables", () => {
  vi.stubEnv("CODESPACE_NAME", "my-space");
  vi.stubEnv("GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN", undefined);
  expect(codespaceUrl(4600)).toBeUndefined();
  vi.stubEnv("GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN", "forwarded.example");
  expect(String(codespaceUrl(4600))).toBe("https://my-space-4600.forwarded.example/");
});
