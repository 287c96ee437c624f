// What the type checker answers. Lines and columns count from 0, as a language server's do.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface TypeProblem {
  /** Within the module, with forward slashes. */
  path: string;
  range: Range;
  message: string;
}

export interface Hover {
  markdown: string;
  range?: Range;
}

export interface Completion {
  label: string;
  text: string;
  kind?: number;
  sortText?: string;
  /** The text that it replaces. */
  range?: Range;
  /** The module to import it from, when it is not in scope yet. */
  source?: string;
}

export interface CompletionDetails {
  markdown: string;
  /** The import that it needs. */
  edits: { range: Range; newText: string }[];
}
