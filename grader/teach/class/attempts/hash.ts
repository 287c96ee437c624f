import { createHash } from "node:crypto";

export function hashOf(data: string | Buffer): string {
  return createHash("sha256").update(data).digest("hex");
}
