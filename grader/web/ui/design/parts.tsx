// The small components that every page uses.
import type { ComponentChildren, VNode } from "preact";
import { Icon, type IconName } from "./icon.tsx";

export type Tone = "good" | "fair" | "bad" | "accent" | "plain";

export interface Parent {
  children?: ComponentChildren;
}

export function Badge({ tone = "plain", children }: Parent & { tone?: Tone }): VNode {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function Note({ tone = "plain", children }: Parent & { tone?: Tone }): VNode {
  return (
    <div class="note lines" data-tone={tone}>
      {typeof children === "string" ? withCode(children) : children}
    </div>
  );
}

/** Sets a message's `names in backticks` as code. What it quotes from a run stays as it was. */
export function withCode(text: string): ComponentChildren {
  return text
    .split(/("(?:[^"\\\n]|\\.)*"|`[^`\n]+`)/)
    .map((part, index) =>
      index % 2 === 1 && part.startsWith("`") ? <code key={index}>{part.slice(1, -1)}</code> : part,
    );
}

interface ButtonProps extends Parent {
  look?: "primary" | "plain";
  icon?: IconName;
  /** The tooltip. It also names a button that has only an icon. */
  title?: string;
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?(): unknown;
}

export function Button({ look, icon, title, disabled, onClick, children }: ButtonProps): VNode {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${look ?? ""}`}
      title={title}
      aria-label={children ? undefined : title}
      disabled={disabled}
      onClick={onClick && (() => onClick())}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function Fold({ title, children }: Parent & { title: string }): VNode {
  return (
    <details class="fold">
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

/** Text exactly as a program wrote it. */
export function Verbatim({ children }: Parent): VNode {
  return <div class="text">{children}</div>;
}

export function Json({ value }: { value: unknown }): VNode {
  return <Verbatim>{JSON.stringify(value, null, 2)}</Verbatim>;
}

export function Figures({ figures }: { figures: [string, ComponentChildren][] }): VNode {
  return (
    <dl class="figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt class="eyebrow">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Stands where there is nothing to show, and says what to do about it. */
export function Empty({ title, children }: Parent & { title: string }): VNode {
  return (
    <div class="empty">
      <b>{title}</b>
      {children}
    </div>
  );
}
