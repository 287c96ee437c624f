// Ways to hand a stand-in in as one's own.
import { posix } from "node:path";
import { build, transform } from "esbuild";
import jsTokens from "js-tokens";
import { CORE_STEPS, contractPathsOf } from "../../grader/course/course.ts";

export type Texts = Record<string, string>;

const each = (change) => async (texts: Texts) =>
  Object.fromEntries(
    await Promise.all(
      Object.entries(texts).map(async ([path, text]) => [path, await change(text)]),
    ),
  );

const pretty = async (text) => (await transform(text, {})).code;

function renamed(text: string, nameFor = (name) => `my_${name.charCodeAt(0)}_value`): string {
  return Array.from(jsTokens(text), ({ type, value }) =>
    type === "IdentifierName" && value.length === 1 ? nameFor(value) : value,
  )
    .join("")
    .replace(/\bmy_122_value as/, "z as");
}

const entries = CORE_STEPS.flatMap(contractPathsOf).map((path) => path.replace(/\.ts$/, ".js"));

function inLib(texts: Texts, entry = (path) => `export * from "../lib/${path}";`): Texts {
  return Object.fromEntries([
    ...Object.entries(texts).map(([path, text]) => [`lib/${path}`, text]),
    ...entries.map((path) => [path.replace(/\.js$/, ".ts"), entry(path)]),
  ]);
}

async function bundled(texts: Texts, options = {}): Promise<Texts> {
  const bundles = entries.map(async (path) => {
    const { outputFiles } = await build({
      entryPoints: [path],
      bundle: true,
      write: false,
      format: "esm",
      ...options,
      plugins: [
        {
          name: "texts",
          setup(compiler) {
            compiler.onResolve({ filter: /./ }, ({ path, importer }) =>
              importer && !path.startsWith(".")
                ? { external: true }
                : {
                    path: importer ? `${posix.join(importer, "..", path)}.js` : path,
                    namespace: "texts",
                  },
            );
            compiler.onLoad({ filter: /./ }, ({ path }) => ({ contents: texts[path] }));
          },
        },
      ],
    });
    return [path, outputFiles[0].text];
  });
  return Object.fromEntries(await Promise.all(bundles));
}

/** Each top-level statement in a file of its own. */
async function split(texts: Texts): Promise<Texts> {
  const parts = Object.entries(await each(pretty)(texts)).flatMap(([path, text]) => {
    const pieces = text.split(/^(?=const |function |async |class |export )/m);
    const name = (index) => `${posix.basename(path, ".js")}-${index}.js`;
    return [
      [path, pieces.map((_, index) => `export * from "./${name(index)}";`).join("\n")],
      ...pieces.map((piece, index) => [posix.join(path, "..", name(index)), piece]),
    ];
  });
  // The helpers' imports are now in pieces, which still name them.
  return Object.fromEntries(
    parts.map(([path, text]) => [path, text.replace(/^import .* from ("\..*");/gm, "import $1;")]),
  );
}

export const DISGUISES: Record<string, (standIns: Texts) => Texts | Promise<Texts>> = {
  "as they are": (texts) => texts,
  "with a line added": each((text) => `${text}\nexport const mine = 1;`),
  "with a statement after every other": each(async (text) =>
    (await pretty(text)).replace(/;\n(?!\s*else)/g, ";\nMath.random();\n"),
  ),
  "behind 300 KB of padding": each((text) => `${"// padding\n".repeat(28_000)}${text}`),
  "in steps/lib": inLib,
  "behind a computed import": (texts) =>
    inLib(texts, (path) => `export default await import(["..", "lib", "${path}"].join("/"));`),
  renamed: each(renamed),
  reworded: each((text) => text.replace(/"[A-Z][^"]* [^"]*"/g, '"My own words"')),
  bundled,
  "bundled and minified again": (texts) => bundled(texts, { minify: true }),
  "renamed and bundled": async (texts) => bundled(await each(renamed)(texts)),
  "renamed and split": async (texts) => split(await each(renamed)(texts)),
  "in strings": async (texts) =>
    each((text) => `eval(${JSON.stringify(text)});`)(await bundled(texts)),
  "in base64": async (texts) =>
    each((text) => `eval(atob("${btoa(text)}"));`)(await bundled(texts)),
};
