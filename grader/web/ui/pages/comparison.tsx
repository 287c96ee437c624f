import type { Comparison } from "../../../services/eval/comparison.ts";
import { ComparisonView } from "../comparison/comparison-view.tsx";
import { mount, pageData } from "../shell/mount.ts";

const [comparison] = pageData<[Comparison]>();
document.title = `Eval · ${comparison.versions.map(({ name }) => name).join(" and ")}`;
mount(<ComparisonView comparison={comparison} />);
