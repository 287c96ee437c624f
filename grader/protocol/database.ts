/** PGlite takes under half of this when it grades. */
export const PGLITE_MEMORY_MB = 640;

export interface DatabaseAddress {
  /** As `pg` takes them. A host that starts with a slash is the folder of a Unix socket. */
  settings: { host: string; port: number; password?: string; [setting: string]: unknown };
  /** PGlite is one session, however many connect to it. Otherwise it is the user's own server. */
  isSingleSession: boolean;
}

/** What the runner asks of the process that holds PGlite. */
export interface PgliteApi {
  /** An empty database, as an archive. */
  createTemplate(): Promise<Uint8Array>;
  open(template: string): Promise<void>;
  /** Gives the port. It is new each time, so that nothing left of one check can reach the next. */
  empty(): Promise<number>;
  /** In place of `open`: keeps the data in `dir`, serves one schema of it, and gives the port. */
  keep(template: string, dir: string, schema: string): Promise<number>;
  close(): Promise<void>;
}
