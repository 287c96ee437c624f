export interface DatabaseAddress {
  url: string;
  /** PGlite is one session, however many connect to it. */
  isSingleSession: boolean;
}
