import { signal } from "@preact/signals";
import type { ComponentChild, VNode } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Button } from "../design/parts.tsx";
import { recall, remember } from "../shell/preferences.ts";

/** The questions on the page whose answers have not been shown. */
export const openQuestions = signal<HTMLElement[]>([]);

interface QuestionProps {
  /** What the reader's choice is remembered under. */
  storageKey: string;
  prompt: ComponentChild;
  choices: ComponentChild[];
  /** The answer may refer to the choices by their numbers. */
  isNumbered: boolean;
  answer: ComponentChild;
}

/** The reader commits to a choice, and then reads the answer. Nothing marks it. */
export function Question({
  storageKey,
  prompt,
  choices,
  isNumbered,
  answer,
}: QuestionProps): VNode {
  const [committed, setCommitted] = useState(() => recall(storageKey));
  const [picked, setPicked] = useState(committed);
  const isShown = committed !== undefined;
  const name = useId();
  const card = useRef<HTMLDivElement>(null);
  const shown = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = card.current;
    if (isShown || !element) return;
    openQuestions.value = [...openQuestions.peek(), element];
    return () => {
      openQuestions.value = openQuestions.peek().filter((other) => other !== element);
    };
  }, [isShown]);
  const commit = (): void => {
    remember(storageKey, picked ?? "");
    setCommitted(picked ?? "");
    // The button that had the focus is about to go.
    requestAnimationFrame(() => shown.current?.focus());
  };
  const isWaiting = choices.length > 0 && picked === undefined;
  return (
    <div class="question flow" data-shown={isShown} ref={card} tabIndex={-1}>
      {prompt}
      {choices.length > 0 && (
        <fieldset class="choices" aria-label="Your prediction" disabled={isShown}>
          {choices.map((choice, index) => (
            <label key={index}>
              <input
                type="radio"
                name={name}
                checked={picked === String(index)}
                onChange={() => setPicked(String(index))}
              />
              {isNumbered && <span class="quiet">{index + 1}.</span>}
              <span>{choice}</span>
            </label>
          ))}
        </fieldset>
      )}
      {isShown ? (
        <div class="answer flow" ref={shown} tabIndex={-1}>
          <p class="eyebrow">Answer</p>
          {answer}
        </div>
      ) : (
        <div class="row">
          <Button disabled={isWaiting} onClick={commit}>
            Show the answer
          </Button>
          <small class="quiet">
            {isWaiting && "Choose an answer first. "}
            {choices.length === 0 && "Decide on your own answer first. "}
            This is not marked.
          </small>
        </div>
      )}
    </div>
  );
}
