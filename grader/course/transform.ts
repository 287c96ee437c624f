import type { parse } from "es-module-lexer";
import type { TransformFailure, TransformOptions, TransformResult } from "esbuild";
import pLimit from "p-limit";

const oneAtATime = pLimit(1);

/**
 * esbuild's `transform`, for learners' files. One that is nested absurdly deep ends esbuild's
 * process, and the other files of a class must not fail with it.
 */
export async function transform(
  source: string,
  options: TransformOptions,
): Promise<TransformResult> {
  const esbuild = await import("esbuild");
  try {
    return await esbuild.transform(source, options);
  } catch (error) {
    if ((error as Partial<TransformFailure>).errors) throw error;
    // Only once it has been told to stop does esbuild start a new process.
    await oneAtATime(() => esbuild.transform("").catch(() => esbuild.stop()));
    return esbuild.transform(source, options);
  }
}

/** A module's imports and exports. It takes TypeScript too, and throws on unbalanced code. */
export async function lexModule(source: string): Promise<ReturnType<typeof parse>> {
  const lexer = await import("es-module-lexer");
  await lexer.init();
  return lexer.parse(source);
}
