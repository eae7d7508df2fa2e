import { isCollection, isNode, visit } from "yaml";
import { MANIFEST } from "@/lib/engine/skill-format/parse-manifest";
import { findField, isSpellingOf } from "@/lib/engine/skill-format/read-frontmatter";
import { DECLARED_KEYS, isDeclaredKey, REQUIRED_TOOL, readRequiredTools } from "@/lib/engine/skill-format/read-tools";
import type { Finding, Fix } from "./finding";
import { blockStyle, moveUnderMetadata, plainFences, requireTools } from "./frontmatter-fixes";
import {
  type Entry,
  type FrontmatterLayout,
  ignoreWarnings,
  KNOWN_KEYS,
  MANUAL_ONLY,
  SPECIFIED_KEYS,
} from "./frontmatter-layout";
import { OPENAI_YAML, otherDeclarations } from "./other-declarations";

/** Other products act on these, and would stop doing so if they moved under metadata. */
const ACTED_ON_ELSEWHERE = [
  ...[
    "agent",
    "argument-hint",
    "arguments",
    "context",
    "disallowed-tools",
    "effort",
    "hooks",
    "model",
    "paths",
    "shell",
  ],
  ...["user-invocable", "when-to-use", "always-apply", "globs", "tools", "triggers"],
  ...["command-dispatch", "command-tool", "command-arg-mode"],
];
/** The parser warns of a list under these, with a better fix. */
const TOOL_LISTS = ["allowed-tools", ...DECLARED_KEYS];
const VALIDATOR = "The reference validator, skills-ref,";

export function manifestWarning(line: number | undefined, code: string, message: string, fix?: Fix): Finding {
  return { path: MANIFEST, ...(line && { line }), severity: "warning", code, message, ...(fix && { fix }) };
}

/** What the reference validator refuses, and the parser takes without a warning. */
export function* lintPortability(layout: FrontmatterLayout): Generator<Finding> {
  for (const [index, line] of layout.lines.entries()) {
    if (index === layout.opening || index === layout.closing) {
      const message = "Other tools need this line to be three hyphens and nothing else.";
      if (line.trimEnd() !== "---") yield manifestWarning(index + 1, "fence", message, plainFences);
    } else if (index > layout.opening && line.includes("---")) {
      yield manifestWarning(index + 1, "fence", `${VALIDATOR} ends the frontmatter at any ---, even this one.`);
    }
  }
  if (layout.root?.flow) {
    yield manifestWarning(layout.opening + 2, "yaml-feature", `${VALIDATOR} refuses frontmatter written within { }.`);
  }
  for (const entry of layout.entries(layout.root)) {
    yield* lintKey(layout, entry);
    yield* lintYamlFeatures(layout, entry);
  }
}

function* lintKey(layout: FrontmatterLayout, { key, first }: Entry): Generator<Finding> {
  if (SPECIFIED_KEYS.includes(key) || isDeclaredKey(key)) return;
  // The parser warns of a known key in another spelling.
  const meant = KNOWN_KEYS.find((known) => isSpellingOf(known, key));
  if (key === MANUAL_ONLY) {
    const message = `${key} works here, but is outside the specification. ${VALIDATOR} refuses it.`;
    yield manifestWarning(first + 1, "manual-only", message);
  } else if (!meant || findField(layout.fields, meant, ignoreWarnings)?.key !== key) {
    const actedOn = ACTED_ON_ELSEWHERE.some((known) => isSpellingOf(known, key));
    const message = `${key} is outside the specification. It is kept, and has no effect here. ${VALIDATOR} refuses it.`;
    yield manifestWarning(first + 1, "unknown-key", message, actedOn ? undefined : moveUnderMetadata(key));
  }
}

function* lintYamlFeatures(layout: FrontmatterLayout, { key, value }: Entry): Generator<Finding> {
  const found: Finding[] = [];
  visit(value, (_, node) => {
    if (!isNode(node)) return;
    const line = layout.locate(node.range?.[0]).line + 1;
    if (node.anchor || node.tag) {
      found.push(manifestWarning(line, "yaml-feature", `${VALIDATOR} refuses YAML anchors (&) and tags (!).`));
    } else if (isCollection(node) && node.flow && !TOOL_LISTS.includes(key)) {
      const message = `${VALIDATOR} refuses lists and maps written with [ ] or { }.`;
      found.push(manifestWarning(line, "yaml-feature", message, blockStyle(key)));
    }
    return found.length > 0 ? visit.BREAK : undefined;
  });
  yield* found;
}

/** Needs that are declared for another product, and that the required tools do not cover yet. */
export function* lintDeclarations(layout: FrontmatterLayout, openaiYaml: string | undefined): Generator<Finding> {
  const required = readRequiredTools(layout.fields, ignoreWarnings);
  const covered = new Set(required.flatMap((tool) => [tool, ...tool.split(/\.(.*)/, 2)]));
  const fields = Object.fromEntries(layout.fields.map(({ key, value }) => [key, value]));
  for (const { source, names } of otherDeclarations(fields, openaiYaml)) {
    const missing = names.filter((name) => !covered.has(asRequiredTool(name) ?? name));
    if (missing.length === 0) continue;
    const key = new RegExp(`\\b${source.split(".").at(-1)}["']?:`);
    const index = source === OPENAI_YAML ? -1 : layout.lines.findIndex((line) => key.test(line));
    const line = index + 1 || (findField(layout.fields, "metadata", ignoreWarnings)?.line ?? layout.opening + 1);
    const listed = `${source} lists ${missing.join(", ")}`;
    if (source.includes("openclaw")) {
      yield manifestWarning(line, "other-declaration", `${listed}. Skillyard does not provide or check these.`);
      continue;
    }
    const mapped = missing.flatMap((name) => asRequiredTool(name) ?? []);
    const message = `${listed}, which has no effect here. Add each tool to metadata.required-tools as integration.tool.`;
    yield manifestWarning(line, "other-declaration", message, mapped.length > 0 ? requireTools(mapped) : undefined);
  }
}

/** A bare name does not say which integration it belongs to, so it has no clear mapping. */
function asRequiredTool(name: string): string | null {
  const tool = name.includes(".") ? name : name.replace(/^mcp__/, "").replace("__", ".");
  return REQUIRED_TOOL.test(tool) ? tool : null;
}
