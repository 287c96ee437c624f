// The address at which a browser reaches the server through a proxy or a tunnel.
import { UsageError } from "../../errors.ts";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

export function parsePublicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (
    !url ||
    !/^https?:$/.test(url.protocol) ||
    url.username ||
    url.password ||
    url.search ||
    url.hash
  ) {
    throw new UsageError(
      "--public-url takes the address that your browser uses, such as https://lab.example.com or " +
        "http://localhost:8080, with no user name, ? or #.",
    );
  }
  if (url.protocol === "http:" && !LOOPBACK.includes(url.hostname)) {
    throw new UsageError(
      `--public-url needs https for ${url.hostname}. Over http, anyone on the network could read ` +
        "the token and run code on this machine.",
    );
  }
  return url;
}

/** Where GitHub Codespaces forwards a port. Undefined outside a codespace. */
export function codespaceUrl(port: number): URL | undefined {
  const { CODESPACE_NAME: name, GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN: domain } = process.env;
  const address = `https://${name}-${port}.${domain}`;
  return name && domain && URL.canParse(address) ? new URL(address) : undefined;
}
