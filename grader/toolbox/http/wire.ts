// Requests as networks deliver them.
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { setTimeout as delay } from "node:timers/promises";

/** Long enough for the server to read one piece before the next is sent. */
const PAUSE_MS = 15;

/** A body that is cut at these places, and sent with a pause before each piece. */
export function inPieces(bytes: Buffer, cuts: number[]): RequestInit & { duplex: "half" } {
  const pieces = [0, ...cuts].map((from, place) => bytes.subarray(from, cuts[place]));
  const body = new ReadableStream({
    async pull(controller): Promise<void> {
      await delay(PAUSE_MS);
      const piece = pieces.shift();
      if (piece) controller.enqueue(piece);
      else controller.close();
    },
  });
  return { body, duplex: "half" };
}

/** Connects to a loopback server and writes `bytes`, for a request that fetch would refuse to send. */
export async function openSocket(origin: string, bytes: string): Promise<Socket> {
  const { hostname, port } = new URL(origin);
  const socket = connect(Number(port), hostname);
  await once(socket, "connect");
  // The server may cut the connection, and that is for the check to judge.
  socket.on("error", () => {}).write(bytes);
  return socket.resume();
}
