import type { ChildProcess } from "node:child_process";
import { channelHandleOf } from "../../protocol/channel-handle.ts";

/** Far more than the checks of a step say. */
const MAX_MESSAGE_BYTES = 256 * 2 ** 20;

/**
 * Any code in a child can write to its channel, and Node would end this process for bytes that it
 * cannot read as a message. This has the child emit "garbled" instead.
 */
export function catchChannelFaults(child: ChildProcess, { isCapped = false } = {}): void {
  // These are about sockets that were sent, and we send none.
  child.removeAllListeners("internalMessage");
  const handle = channelHandleOf(child);
  if (!handle) return;
  const { onread } = handle;
  handle.onread = (...args) => {
    try {
      onread.apply(handle, args);
      if (isCapped && handle.bytesRead > MAX_MESSAGE_BYTES) child.emit("garbled");
    } catch {
      child.emit("garbled");
    }
  };
}
