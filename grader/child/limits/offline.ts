// Preloaded into every thread and Node process that holds a learner's code. It refuses every socket
// but those to the grader's database, and to servers that this process has itself started.
import dgram from "node:dgram";
import dns from "node:dns";
import { syncBuiltinESMExports } from "node:module";
import net from "node:net";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1?\]?|0\.0\.0\.0)$/;

const allowed = new Set<string>();
const allowedHosts = new Set<string>();

export const sockets = {
  onRefused: (_address: string): void => {},
  /** With no port, `host` is the path of a Unix socket. */
  allow(host: string, port?: number): void {
    allowed.add(keyOf(host, port));
    allowedHosts.add(host);
  },
  isAllowed: (host: string, port?: number): boolean => allowed.has(keyOf(host, port)),
};

function keyOf(host: string, port: number | undefined): string {
  return `${LOOPBACK.test(host) ? "localhost" : host} ${port}`;
}

function refusal(address: string): Error {
  sockets.onRefused(address);
  const message = `The workbook is offline, and refused a connection to ${address}`;
  return Object.assign(new Error(message), { code: "ECONNREFUSED" });
}

/** `connect` takes options, a port and a host, or a path. Node's own calls put them in an array. */
function targetOf(args: unknown[]): { host: string; port?: number } {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args;
  if (typeof first === "object") {
    return first?.path
      ? { host: first.path }
      : { host: first?.host || "localhost", port: Number(first?.port) };
  }
  if (Number.isNaN(Number(first))) return { host: String(first) };
  return { host: typeof second === "string" ? second : "localhost", port: Number(first) };
}

const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (this: net.Socket, ...args: unknown[]): net.Socket {
  const { host, port } = targetOf(args);
  if (sockets.isAllowed(host, port)) return Reflect.apply(connect, this, args);
  const error = refusal(port === undefined ? host : `${host}:${port}`);
  // A look-up that fails ends the attempt as any client expects, before anything is sent.
  const lookup: net.LookupFunction = (_host, _options, done) => done(error, "");
  const listeners = args.flat().filter((arg) => typeof arg === "function");
  return Reflect.apply(connect, this, [{ host: "offline.invalid", port: 1, lookup }, ...listeners]);
};

const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (this: net.Server, ...args: unknown[]): net.Server {
  this.prependOnceListener("listening", () => {
    const address = this.address() ?? "";
    const key =
      typeof address === "string" ? keyOf(address, undefined) : keyOf("localhost", address.port);
    allowed.add(key);
    this.once("close", () => allowed.delete(key));
  });
  return Reflect.apply(listen, this, args);
};

for (const name of ["send", "connect"] as const) {
  dgram.Socket.prototype[name] = (...args: unknown[]): never => {
    const port = args.findLast((arg) => typeof arg === "number");
    const host = args.slice(1).findLast((arg) => typeof arg === "string") ?? "localhost";
    throw refusal(`${host}:${port} (UDP)`);
  };
}

for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
  const names = Object.getOwnPropertyNames(owner).filter((name) =>
    /^(lookup|resolve|reverse)/.test(name),
  );
  for (const name of names) {
    const real = Reflect.get(owner, name);
    Reflect.set(owner, name, (host: string, ...rest: unknown[]): unknown => {
      const isLocal = net.isIP(host) > 0 || host === "localhost" || allowedHosts.has(host);
      if (name === "lookup" && isLocal) return real(host, ...rest);
      const [error, callback] = [refusal(`${host} (DNS)`), rest.at(-1)];
      return typeof callback === "function"
        ? setImmediate(() => callback(error))
        : Promise.reject(error);
    });
  }
}
syncBuiltinESMExports();
