import type { JobHost, JobSetup, PlainRequest } from "../protocol/jobs.ts";

/** The way to a real model. The command holds the key, and a job's process never sees it. */
export interface LiveLink {
  setup: JobSetup["live"];
  childEnvironment: NodeJS.ProcessEnv;
  /** Never rejects: whatever stops a request comes back as an API error. */
  send(request: PlainRequest, signal: AbortSignal): Promise<Response>;
}

interface OpenRequest {
  cancel: AbortController;
  body?: ReadableStreamDefaultReader<Uint8Array>;
}

/** Passes a job's requests on, and their replies back as they arrive. `done` ends them all. */
export function liveHost(
  live: LiveLink,
  done: AbortSignal,
): Pick<JobHost, "sendLive" | "readLive" | "cancelLive"> {
  const open = new Map<number, OpenRequest>();
  return {
    async sendLive(id, request) {
      const entry: OpenRequest = { cancel: new AbortController() };
      open.set(id, entry);
      const signal = AbortSignal.any([done, entry.cancel.signal]);
      const { status, headers, body } = await live.send(request, signal);
      entry.body = body?.getReader();
      return { status, headers: [...headers] };
    },
    async readLive(id) {
      const piece = (await open.get(id)?.body?.read())?.value;
      if (!piece) open.delete(id);
      return piece;
    },
    cancelLive: (id) => open.get(id)?.cancel.abort(),
  };
}
