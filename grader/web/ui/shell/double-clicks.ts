/**
 * A double click on a button or a link acts once. Its second click would take another hint, or
 * press whatever the first one has brought under the pointer.
 */
export function ignoreSecondClicks(): void {
  const onClick = (event: MouseEvent): void => {
    if (event.detail !== 2 || !(event.target as Element).closest("button, a")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", onClick, { capture: true });
}
