// --record and --replay: a live run, kept in a file and played again offline.
import { CueError } from "../../../fixtures/openai/cues/cue-error.ts";
import { bodyStream } from "../../../fixtures/openai/http/body-stream.ts";
import { Player } from "../../../fixtures/openai/recording/player.ts";
import { Recorder } from "../../../fixtures/openai/recording/recorder.ts";
import type { PlainRequest } from "../../protocol/jobs.ts";
import { type LiveApi, type RealModel, refusal, TRACES_PATH } from "./live-api.ts";

export function recorded(live: LiveApi, path: string): RealModel {
  const { setup, childEnvironment } = live;
  const recorder = new Recorder(path, [live.server.endpoint.secret], () => ({
    model: childEnvironment.OPENAI_MODEL,
    docsStoreId: setup.docsStoreId,
  }));
  return {
    setup,
    childEnvironment,
    isLocal: live.isLocal,
    patienceMs: live.patienceMs,
    get isSpent(): boolean {
      return live.isSpent;
    },
    stopMessage: live.stopMessage,
    announce(): void {
      live.announce();
      console.error(`Recording to ${path}\n`);
    },
    provideDocs: (signal) => live.provideDocs(signal),
    async send(request, signal): Promise<Response> {
      const reply = await live.send(request, signal);
      if (live.isSpent || request.path === TRACES_PATH) return reply;
      const head = { status: reply.status, headers: [...reply.headers] };
      async function* keeping(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
        const pieces: Uint8Array[] = [];
        try {
          for await (const piece of body) {
            pieces.push(piece);
            yield piece;
          }
        } finally {
          const { buffer } = new Uint8Array(Buffer.concat(pieces));
          if (!signal.aborted) await recorder.add(request, { ...head, body: buffer });
        }
      }
      if (reply.body) return new Response(bodyStream(keeping(reply.body)), head);
      await recorder.add(request, { ...head, body: null });
      return reply;
    },
  };
}

export function replayed(path: string): RealModel {
  const player = new Player(path);
  const { model, docsStoreId } = player.settings;
  const replay = {
    setup: { docsStoreId, exportsTraces: false },
    childEnvironment: { OPENAI_MODEL: model, OPENAI_DEFAULT_MODEL: model },
    isSpent: false,
    stopMessage: "",
    announce: (): void => console.error(`Replaying ${path}. Nothing is sent.\n`),
    provideDocs: async (): Promise<void> => {},
    async send(request: PlainRequest): Promise<Response> {
      if (request.path === TRACES_PATH) return new Response(null, { status: 204 });
      try {
        const { body, ...head } = await player.answer(request);
        return new Response(body, head);
      } catch (error) {
        if (!(error instanceof CueError)) throw error;
        // A desk may catch the refusal and apologise, so the command itself must stop.
        replay.isSpent = true;
        replay.stopMessage ||= error.message;
        return refusal(400, "This request is not in the recording.");
      }
    },
  };
  return replay;
}
