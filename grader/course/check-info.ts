export interface CheckInfo {
  id: string;
  title: string;
  required: boolean;
  /** As its author gave it. `stageOf` has the default. */
  stage?: number;
  /** It has no share of the marks. */
  unmarked?: true;
  hints: string[];
}
