// The pages that are saved as one file and opened from disk.
import type { Comparison } from "../services/eval/comparison.ts";
import type { TracePage } from "../services/trace/page-data.ts";
import type { ClassPageRenderer } from "../teach/class/page-data.ts";
import { bundleOf } from "./bundle.ts";
import { documentOf } from "./document.ts";

export async function renderTracePage(page: TracePage): Promise<string> {
  return [...documentOf(await bundleOf("trace"), [page])].join("");
}

export async function renderComparisonPage(comparison: Comparison): Promise<string> {
  return [...documentOf(await bundleOf("comparison"), [comparison])].join("");
}

export async function classPageRenderer(): Promise<ClassPageRenderer> {
  const bundle = await bundleOf("class");
  return (parts) => documentOf(bundle, parts);
}
