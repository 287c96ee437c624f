import type { ComponentChild, VNode } from "preact";
import type { Step } from "../../../course/course.ts";
import type { TimelineEntry } from "../../../protocol/checks.ts";
import type { CheckReport } from "../../../protocol/report.ts";
import { Finding } from "../design/finding.tsx";
import { Badge, Button, Fold, type Parent, Verbatim, withCode } from "../design/parts.tsx";
import { ask } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { go, hrefOf, hrefOfFile } from "../shell/route.ts";
import { setup } from "../shell/setup.ts";
import { placeOf } from "../shell/verdicts.ts";

interface FailureProps extends Parent {
  step: Step;
  check: CheckReport;
  /** The name of its saved trace. */
  trace?: string;
  /** More buttons, beside its own. `children` come below them. */
  actions?: ComponentChild;
}

/** What was expected, what happened, where to look, and the run that shows it. */
export function Failure({ step, check, trace, actions, children }: FailureProps): VNode {
  const { detail, message, output } = check;
  const place = placeOf(check);
  const call = detail?.timeline.find(({ mark }) => mark)?.call;
  return (
    <div class="stack">
      {detail ? <Finding {...detail} /> : <p class="lines">{message}</p>}
      {detail?.look && <p class="lines">{withFileLinks(detail.look, step)}</p>}
      <div class="row">
        {actions}
        {trace && (
          <a class="button" href={hrefOf(step, "trace", trace, call)}>
            {call ? `Open the trace at call ${call}` : "Open the trace"}
          </a>
        )}
        {place && (
          <Button
            look="plain"
            icon="outside"
            onClick={() =>
              attempt(() => ask("openOutside", { line: place.line ?? 1, path: place.path }))
            }
          >
            Open in your editor
          </Button>
        )}
      </div>
      {children}
      {detail && detail.timeline.length > 0 && <Timeline entries={detail.timeline} />}
      {output.trim() && (
        <Fold title="Your code printed">
          <Verbatim>{output}</Verbatim>
        </Fold>
      )}
    </div>
  );
}

export function FileLink({ step, path, line }: { step: Step; path: string; line?: number }): VNode {
  const href = hrefOfFile(step, path, line);
  return (
    <a href={href} onClick={() => location.hash === href && go(href)}>
      <code>{[path, line].filter(Boolean).join(":")}</code>
    </a>
  );
}

/** Makes each `steps/04-guardrail/guardrail.ts:9` in a text a link. */
function withFileLinks(text: string, step: Step): ComponentChild[] {
  const [first = "", ...rest] = text.split(`${setup.label}/`);
  const linked = rest.map((part) => {
    const [whole, path, line] = /^(\S+?\.[cm]?[jt]s)\b(?::(\d+))?/.exec(part) ?? [];
    if (!whole || !path) return withCode(`${setup.label}/${part}`);
    return [
      <FileLink key={whole} step={step} path={path} line={Number(line) || undefined} />,
      withCode(part.slice(whole.length)),
    ];
  });
  return [withCode(first), ...linked];
}

function Timeline({ entries }: { entries: TimelineEntry[] }): VNode {
  return (
    <ol class="timeline" aria-label="Timeline">
      {entries.map(({ number, who, what, why, mark }) => (
        <li key={number} data-tone={mark ? "bad" : undefined}>
          <span class="quiet">{number}</span>
          <b>{who}</b>
          <span class="lines">
            {what} {mark && <Badge tone="bad">← {mark}</Badge>}
            {why && <small class="quiet">why: {why}</small>}
          </span>
        </li>
      ))}
    </ol>
  );
}
