import type { LanguageModelV3Message } from "@ai-sdk/provider";
import { parseArguments } from "./check-arguments";
import type { TokenBreakdown } from "./events";
import { writeBlock } from "./prompt-markup";
import { attachedFilesText, WITHDRAWN_TEXT, withdrawalText } from "./prompt-wording";
import { activations, entriesOf, textOf } from "./read-transcript";
import type { MessageView } from "./request-view";
import type { Call, EntryOf, ResponsePart, Transcript, TranscriptEntry } from "./transcript";
import { legalName } from "./wire-name";

type WirePart = Exclude<LanguageModelV3Message["content"], string>[number];

/** A message part twice over: for the provider and for people. */
export interface Part {
  wire: WirePart;
  view: MessageView["parts"][number];
  source: keyof TokenBreakdown;
}

export interface Message {
  role: MessageView["role"];
  parts: Part[];
  /** The position of the entry that it came from. -1 for what stands in for compacted entries. */
  at: number;
  /** It holds the text of an active skill. */
  activates?: boolean;
}

/** What one step sees of the conversation. Reasoning before the entry at `reasoningFrom` is left out. */
export function stepMessages(transcript: Transcript, step: string, reasoningFrom: number): Message[] {
  const withdrawn = withdrawnEntries(transcript, step);
  const results = new Map(entriesOf(transcript, "result", step).map((entry) => [entry.callId, entry]));
  const systemAt = transcript.findLastIndex((entry) => entry.kind === "system" && entry.step === step);
  const messages: Message[] = [];
  const skillTexts = activeSkillTexts(transcript, step);
  let at = -1;
  const say = (
    text: string,
    source: Part["source"] = "messages",
    role: Message["role"] = "user",
    activates = false,
  ) => {
    if (text.trim()) messages.push({ role, parts: [textPart(text, source)], at, activates });
  };
  const resultOf = ({ callId }: Call) => {
    const result = results.get(callId);
    if (!result) throw new Error(`The call ${callId} has no result.`);
    const activates = skillTexts.has(result);
    if (withdrawn.has(result)) return { text: WITHDRAWN_TEXT, isError: false, source: "messages", activates } as const;
    const source = result.skillId ? "skills" : "messages";
    return { text: result.output, isError: result.isError, source, activates } as const;
  };
  let spokeInTurn = false;

  const addResponse = (response: EntryOf<"response">, withReasoning: boolean) => {
    const parts = response.parts.filter((part) =>
      part.kind === "reasoning" ? withReasoning : part.kind === "call" || part.text.trim(),
    );
    if (parts.every((part) => part.kind === "reasoning")) return;
    spokeInTurn = true;
    messages.push({ role: "assistant", parts: parts.map(responsePart), at });
    // Results follow their calls at once, whatever else arrived while a call waited.
    for (const call of parts.filter((part) => part.kind === "call")) {
      const { text, isError, source, activates } = resultOf(call);
      const name = legalName(call.wireName);
      const output = { type: isError ? "error-text" : "text", value: text } as const;
      const wire = { type: "tool-result", toolCallId: call.callId, toolName: name, output } as const;
      messages.push({
        role: "tool",
        parts: [{ wire, view: { kind: "tool-result", name, text }, source }],
        at,
        activates,
      });
    }
  };

  const { from = 0, kept = [], summary } = entriesOf(transcript, "compacted", step).at(-1) ?? {};
  if (summary) say(writeBlock("summary_of_earlier_messages", {}, summary));
  for (const skill of skillTexts.values()) if (skill.at < from) say(skill.text, "skills");

  for (const entry of transcript) {
    at += 1;
    if (at < from && entry.kind !== "catalog" && !kept.includes(at)) continue;
    if (entry.kind === "message") {
      spokeInTurn = false;
      say(entry.text);
      if (entry.files) say(attachedFilesText(entry.files));
    } else if (entry.kind === "form") {
      spokeInTurn = false;
      say(`I called a tool myself:\n${writeBlock("tool_form_call", { name: entry.name }, entry.arguments)}`);
      if (entry.step !== step) continue;
      const { text, isError, source, activates } = resultOf(entry);
      say(
        writeBlock("tool_form_result", { name: entry.name, status: isError ? "error" : "ok" }, text),
        source,
        "user",
        activates,
      );
    } else if (!("step" in entry)) continue;
    else if (entry.step !== step) {
      const reply = entry.kind === "response" && entry.reply ? textOf(entry.parts) : "";
      if (reply && spokeInTurn) say(writeBlock("reply_sent_to_user", {}, reply));
      else say(reply, "messages", "assistant");
    } else if (entry.kind === "response") addResponse(entry, at >= reasoningFrom);
    else if (entry.kind === "note") say(entry.text);
    else if (entry.kind === "withdrawn") say(withdrawalText(entry.skill.name));
    else if (entry.kind === "matches" || (entry.kind === "catalog" && at > systemAt)) say(entry.text, "catalog");
    else if (entry.kind === "activated" && entry.place === "message" && !withdrawn.has(entry))
      say(entry.text, "skills", "user", true);
  }
  return messages;
}

/** The entries that hold an active skill's text, outside the system prompt. */
function activeSkillTexts(transcript: Transcript, step: string) {
  const texts = new Map<TranscriptEntry, { at: number; text: string }>();
  for (const entry of activations(transcript, step)) {
    const at = transcript.indexOf(entry);
    // A call's result comes right after the activation that it made.
    const next = transcript[at + 1];
    if (entry.place === "message") texts.set(entry, { at, text: entry.text });
    else if (entry.place === "result" && next?.kind === "result") texts.set(next, { at, text: next.output });
  }
  return texts;
}

/** The entries that hold text of a skill that was withdrawn after them. */
function withdrawnEntries(transcript: Transcript, step: string): Set<TranscriptEntry> {
  const skillIds = new Set<string | undefined>();
  const entries = new Set<TranscriptEntry>();
  for (const entry of transcript.toReversed()) {
    if (!("step" in entry) || entry.step !== step) continue;
    if (entry.kind === "withdrawn") skillIds.add(entry.skill.id);
    if (entry.kind === "activated" && skillIds.has(entry.skill.id)) entries.add(entry);
    if (entry.kind === "result" && skillIds.has(entry.skillId)) entries.add(entry);
  }
  return entries;
}

function textPart(text: string, source: Part["source"]): Part {
  return { wire: { type: "text", text }, view: { kind: "text", text }, source };
}

function responsePart(part: ResponsePart): Part {
  const providerOptions = part.providerData;
  if (part.kind !== "call") {
    const { kind, text } = part;
    return { wire: { type: kind, text, providerOptions }, view: { kind, text }, source: "messages" };
  }
  // Providers refuse a history that holds an illegal name or malformed arguments, even their own.
  const name = legalName(part.wireName);
  const parsed = parseArguments(part.arguments);
  const input = "input" in parsed ? parsed.input : {};
  return {
    wire: { type: "tool-call", toolCallId: part.callId, toolName: name, input, providerOptions },
    view: { kind: "tool-call", name, text: JSON.stringify(input) },
    source: "messages",
  };
}
