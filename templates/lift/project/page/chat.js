// The chat page. The token, the conversation's id and an unanswered message are in sessionStorage.
import { decide, loadHistory, Refusal, sendMessage } from "./api.js";
import allowedLinks from "./links.js";
import { safeMarkdown } from "./markdown.js";
import markdownIt from "./markdown-it.js";

const render = safeMarkdown(markdownIt, allowedLinks);
const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const byId = (id) => document.getElementById(id);
const [log, cards, box] = [byId("log"), byId("cards"), byId("text")];
const onRetry = () => tell("Reconnecting…");
const DOUBLE_CLICK_MS = 500;
/** Stops the message that is being answered. */
let running;
let lastClickAt = -Infinity;

function tell(status) {
  byId("status").textContent = status;
}

function addBubble(role, text) {
  const bubble = log.appendChild(document.createElement("div"));
  bubble.className = role;
  fill(bubble, text);
  log.scrollTop = log.scrollHeight;
  return bubble;
}

function fill(bubble, text) {
  keepScroll(() => {
    if (bubble.className === "user") bubble.textContent = text;
    else bubble.innerHTML = render(text);
  });
}

/** Follows the conversation's end, unless the customer has scrolled up to read. */
function keepScroll(change) {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 20;
  change();
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}

/** A card's words come from the server's records, and never from the model. */
function showCards(confirmations) {
  cards.replaceChildren();
  for (const { id, invoiceId, amountCents } of confirmations) {
    const card = cards.appendChild(byId("card").content.firstElementChild.cloneNode(true));
    const amount = dollars.format(amountCents / 100);
    card.querySelector("p").textContent = `Request a refund of ${amount} for invoice ${invoiceId}?`;
    for (const button of card.querySelectorAll("button")) {
      button.onclick = () => answerCard(card, id, button.value).catch(showError);
    }
  }
  if (confirmations.length > 0) tell("A refund is waiting for your confirmation.");
}

async function answerCard(card, id, decision) {
  box.focus();
  card.inert = true;
  try {
    addBubble("assistant", await decide(id, decision, { onRetry }));
    card.remove();
    tell("");
  } catch (error) {
    // It was decided in another tab, so this one is out of date.
    if (error.status === 410 && !running) await open();
    throw error;
  } finally {
    card.inert = false;
  }
}

async function send(text) {
  sessionStorage.unanswered = text;
  box.value = "";
  const question = addBubble("user", text);
  const answer = addBubble("assistant", "");
  let soFar = "";
  setRunning(new AbortController());
  tell("Working on it…");
  try {
    const reply = await sendMessage(text, {
      signal: running.signal,
      onRetry() {
        soFar = "";
        onRetry();
      },
      onEvent(event) {
        if (event.type === "handoff") tell(`${event.to} is looking into it…`);
        if (event.type !== "text") return;
        soFar += event.delta;
        fill(answer, soFar);
      },
    });
    fill(answer, reply);
    tell("");
  } catch (error) {
    if (!running.signal.aborted) {
      question.remove();
      answer.remove();
      box.value = `${text}\n${box.value}`.trim();
      throw error;
    }
    tell("Stopped.");
  } finally {
    setRunning(undefined);
  }
  delete sessionStorage.unanswered;
  const { confirmations } = await loadHistory({ onRetry });
  keepScroll(() => showCards(confirmations));
}

function setRunning(controller) {
  running = controller;
  byId("send").hidden = byId("new").disabled = Boolean(running);
  byId("stop").hidden = !running;
  // A screen reader waits for the whole reply.
  log.ariaBusy = String(Boolean(running));
  box.focus();
}

function showError(error) {
  if (error.status === 401) {
    delete sessionStorage.token;
    showForm();
    tell("That token is not valid.");
  } else {
    tell(error instanceof Refusal ? error.message : "The desk cannot be reached. Try again later.");
  }
}

function showForm() {
  const isSignedIn = Boolean(sessionStorage.token);
  byId("sign-in").hidden = isSignedIn;
  byId("composer").hidden = byId("new").hidden = !isSignedIn;
  (isSignedIn ? box : byId("token")).focus();
}

async function open() {
  sessionStorage.conversation ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (!sessionStorage.token) return showForm();
  const { messages, confirmations } = await loadHistory({ onRetry }).finally(showForm);
  tell("");
  log.replaceChildren();
  for (const { role, text } of messages) addBubble(role, text);
  keepScroll(() => showCards(confirmations));
  box.value ||= sessionStorage.unanswered ?? "";
}

/** By a second click, another button may be under the pointer: Stop, or the next refund's. */
function ignoreSecondClick(event) {
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard || !event.target.closest("button")) return;
  if (event.detail > 1 || event.timeStamp - lastClickAt < DOUBLE_CLICK_MS) {
    event.preventDefault();
    event.stopPropagation();
    box.focus();
  }
  lastClickAt = event.timeStamp;
}

document.addEventListener("click", ignoreSecondClick, { capture: true });
byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.token = byId("token").value.trim();
  event.target.reset();
  open().catch(showError);
};
byId("composer").onsubmit = (event) => {
  event.preventDefault();
  if (!running && box.value.trim()) send(box.value.trim()).catch(showError);
};
box.onkeydown = (event) => {
  if (event.key === "Escape") running?.abort();
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
};
byId("stop").onclick = () => running?.abort();
byId("new").onclick = () => {
  delete sessionStorage.conversation;
  delete sessionStorage.unanswered;
  open().catch(showError);
};
open().catch(showError);
