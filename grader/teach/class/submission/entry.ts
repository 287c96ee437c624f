/** A file or a link in a submission, whether that is a folder or an archive. */
export interface Entry {
  /** From the top of the submission, with forward slashes. */
  path: string;
  size: number;
  isLink: boolean;
  /** Where it is on disk, unless it is in an archive. */
  file?: string;
  /** A file's bytes, or the path that a link points to. */
  read(): AsyncIterable<Buffer>;
}

/** Packages, backups, version control and what file managers leave: never looked into. */
export function isLitter(name: string): boolean {
  return /^\.|^(node_modules|__MACOSX|Thumbs\.db|desktop\.ini)$/i.test(name);
}

export function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** An archive of a kind that is not read. */
export function isOtherArchive(name: string): boolean {
  return /\.(7z|rar|tar|tgz|gz|bz2|xz|zst)$/i.test(name);
}
