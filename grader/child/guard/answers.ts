// Between the judge and the channel, an outcome goes through promises that other code can reach.
// So every answer that says "passed" is compared with what the judge said.

/** One of birpc's: a call of the method `m`, or the result `r` of the call `i`. */
interface Message {
  i?: string;
  m?: string;
  r?: { status?: unknown };
}

let running: { id?: string; hasPassed: boolean } | undefined;

export function noteRequest({ i, m }: Message): void {
  if (m === "runCheck") running = { id: i, hasPassed: false };
}

/** For the judge alone. */
export function notePass(): void {
  if (running) running.hasPassed = true;
}

/** A `process._send` that calls `onForgery` before it sends a pass that the judge did not give. */
export function vettedSend(onForgery: () => void): (...args: unknown[]) => unknown {
  const send: (...args: unknown[]) => unknown = Reflect.get(process, "_send");
  return (given, ...rest) => {
    // Copies, because a getter could give the serialiser another value.
    const message: Message = { ...(given as Message) };
    if (running && message.i === running.id && message.r) {
      message.r = { ...message.r };
      if (message.r.status === "passed" && !running.hasPassed) onForgery();
    }
    return Reflect.apply(send, process, [given && message, ...rest]);
  };
}
