import { SearchIndex } from "@/lib/engine/search/search-index";
import { tokenize } from "@/lib/engine/search/tokenize";
import type { SeenSkill } from "./rehearsal-scene";

interface Passage {
  skill: string;
  path: string;
  heading: string;
  text: string;
}

const QUOTES = 3;
const LONGEST_QUOTE = 900;

/** Makes a name safe to show in Markdown. */
export const code = (text: string) => `\`${text.replace(/[`\n]/g, " ")}\``;

export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** The passages that fit the message, as Markdown. Outside the skill in `focus`, one shared word is not enough. */
export function quoteMatches(skills: SeenSkill[], message: string, focus?: string): string[] {
  const passages = skills.flatMap(({ name, body, resources }) =>
    [["SKILL.md", body] as const, ...resources].flatMap(([path, text]) => splitPassages(name, path, text)),
  );
  const index = new SearchIndex<Passage>();
  for (const passage of passages) index.set(passage, { name: passage.heading, description: passage.text, body: "" });
  const words = new Set(tokenize(message)).size;
  const hits = index
    .search(message)
    .filter(({ id, matched }) => id.skill === focus || matched >= 0.5 || Math.round(matched * words) >= 2)
    .slice(0, QUOTES);
  const good = new Set(hits.filter((hit) => hit.score >= (hits[0]?.score ?? 0) / 5).map((hit) => hit.id));
  return passages.filter((passage) => good.has(passage)).map(quote);
}

export function quoteOpening(skill: SeenSkill): string[] {
  return splitPassages(skill.name, "SKILL.md", skill.body).slice(0, 1).map(quote);
}

function quote({ skill, path, heading, text }: Passage): string {
  const source = `From ${code(skill)}, ${code(path)}${heading ? `, under “${heading}”` : ""}:`;
  const lineEnd = text.lastIndexOf("\n", LONGEST_QUOTE);
  const shown = text.length > LONGEST_QUOTE ? text.slice(0, lineEnd > 0 ? lineEnd : LONGEST_QUOTE) : text;
  const lines = shown.split("\n").map((line) => `> ${line}`.trimEnd());
  return `${source}\n\n${lines.join("\n")}${shown === text ? "" : "\n\n*The passage goes on.*"}`;
}

/** Paragraphs under their headings. A code block stays whole, and with the line that leads into it. */
function splitPassages(skill: string, path: string, text: string): Passage[] {
  const passages: Passage[] = [];
  let heading = "";
  let lines: string[] = [];
  let inFence = false;
  const close = () => {
    const text = lines.join("\n").trim();
    if (/[\p{L}\p{N}]/u.test(text)) passages.push({ skill, path, heading, text });
    lines = [];
  };
  for (const line of text.split(/\r?\n/)) {
    if (/^\s*(```|~~~)/.test(line)) inFence = !inFence;
    if (!inFence && /^#{1,6} /.test(line)) {
      close();
      heading = line.replace(/^#+/, "").trim();
    } else if (!inFence && line.trim() === "" && !lines.at(-1)?.endsWith(":")) close();
    else lines.push(line);
  }
  close();
  return passages;
}
