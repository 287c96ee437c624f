/** The fake's store of the product docs. It never changes, so it can stay in a .env file or a recording. */
export const DOCS_STORE_ID = "vs_acme_docs";

export interface LiveFlags {
  live?: boolean;
  /** The server's URL, or true to look for one. */
  local?: boolean | string;
  maxRequests?: number;
  exportTraces?: boolean;
}

export interface RecordingFlags extends LiveFlags {
  record?: string;
  replay?: string;
}

/** The option that puts another model in place of the fake's, if one was given. */
export function modelFlag({ live, local, replay }: RecordingFlags): string | undefined {
  if (local) return "--local";
  if (live) return "--live";
  return replay === undefined ? undefined : "--replay";
}
