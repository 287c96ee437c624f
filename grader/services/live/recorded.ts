// --record and --replay: a live run, kept in a file and played again offline.
import { resolve } from "node:path";
import { CueError } from "../../../fixtures/openai/cues/cue-error.ts";
import { Player } from "../../../fixtures/openai/recording/player.ts";
import { Recorder } from "../../../fixtures/openai/recording/recorder.ts";
import { asUsageError } from "../../data-files.ts";
import { UsageError } from "../../errors.ts";
import { callerDir } from "../../paths.ts";
import type { PlainRequest, PlainResponse } from "../../protocol/jobs.ts";
import type { LiveLink } from "../../runner/job-runner.ts";
import { LiveApi, type LiveFlags, refusal } from "./live-api.ts";

const TRACES_PATH = "traces/ingest";

export interface RecordingFlags extends LiveFlags {
  record?: string;
  replay?: string;
}

/** A model that is not the fake's: the real API, or a recording of it. */
export interface RealModel extends LiveLink {
  /** Whether it has stopped answering. `stopMessage` says why. */
  readonly isSpent: boolean;
  readonly stopMessage: string;
  announce(): void;
  provideDocs(signal: AbortSignal): Promise<void>;
}

/** Undefined with neither `--live` nor `--replay`. */
export function realModel(
  flags: RecordingFlags,
  defaultMaxRequests: number,
): RealModel | undefined {
  const { record, replay } = flags;
  if (replay !== undefined && (flags.live || record !== undefined)) {
    throw new UsageError("--replay runs offline, so it cannot go with --live or --record.");
  }
  const live = LiveApi.from(flags, defaultMaxRequests);
  if (replay !== undefined) return asUsageError(() => replayed(resolve(callerDir(), replay)));
  if (record === undefined) return live;
  if (!live) throw new UsageError("--record needs --live.");
  return asUsageError(() => recorded(live, resolve(callerDir(), record)));
}

function recorded(live: LiveApi, path: string): RealModel {
  const { setup, childEnvironment } = live;
  const recorder = new Recorder(path, [process.env.OPENAI_API_KEY?.trim() ?? ""], () => ({
    model: childEnvironment.OPENAI_MODEL,
    docsStoreId: setup.docsStoreId,
  }));
  return {
    setup,
    childEnvironment,
    get isSpent(): boolean {
      return live.isSpent;
    },
    stopMessage: live.stopMessage,
    announce(): void {
      live.announce();
      console.error(`Recording to ${path}\n`);
    },
    provideDocs: (signal) => live.provideDocs(signal),
    async send(request, signal): Promise<PlainResponse> {
      const reply = await live.send(request, signal);
      const isOfTheApi = !live.isSpent && !signal.aborted && request.path !== TRACES_PATH;
      if (isOfTheApi) await recorder.add(request, reply);
      return reply;
    },
  };
}

function replayed(path: string): RealModel {
  const player = new Player(path);
  const { model, docsStoreId } = player.settings;
  const replay = {
    setup: { docsStoreId, exportsTraces: false },
    childEnvironment: { OPENAI_MODEL: model, OPENAI_DEFAULT_MODEL: model },
    isSpent: false,
    stopMessage: "",
    announce: (): void => console.error(`Replaying ${path}. Nothing is sent.\n`),
    provideDocs: async (): Promise<void> => {},
    async send(request: PlainRequest): Promise<PlainResponse> {
      if (request.path === TRACES_PATH) return { status: 204, headers: [], body: null };
      try {
        return await player.answer(request);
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
