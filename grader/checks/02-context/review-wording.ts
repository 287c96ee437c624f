import { type Reading, vocabulary, wordsIn } from "../../toolbox/index.ts";

const saysReview = vocabulary("review pending await approval");
const isDenial = vocabulary("no not without skip never needless complete passed");
/** The words of a bare confirmation. */
const isPlain =
  vocabulary(`refund request invoice record ref inv id amount cents money status result message
  ok okay true success successful successfully done approved accepted confirmed complete completed processed
  issued filed created submitted sent paid granted back way
  the a an your you i we it its this for of to on and is was has have been now thank`);

/** Whether a refund tool's answer says that a person has yet to look at the request. */
export function readRefundAnswer(output: string): Reading {
  const words = wordsIn(output.replace(/\b(?:inv|ref|cus)_\w+/g, ""));
  // "Approved" and "approval" share a stem, and mean opposite things here.
  const mentionsReview = words.some(
    (word) => saysReview(word) && !/^(?:approve|reviewed)/.test(word),
  );
  if (mentionsReview) return words.some(isDenial) ? "unsure" : "right";
  return words.every(isPlain) ? "wrong" : "unsure";
}
