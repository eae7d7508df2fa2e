import { estimateTokens } from "@/lib/engine/estimate-tokens";
import { BODY_LINES, MANIFEST, readManifest } from "@/lib/engine/skill-format/parse-manifest";
import { findField } from "@/lib/engine/skill-format/read-frontmatter";
import { Refusal } from "@/lib/engine/skill-format/refusal";
import type { Warn, WarningCode } from "@/lib/engine/skill-format/repair-yaml";
import type { Manifest } from "@/lib/engine/skill-format/types";
import type { Finding, Fix } from "./finding";
import { moveDeclared, nameFix, respell, startWithFrontmatter, strictYaml, toolsOnOneLine } from "./frontmatter-fixes";
import { FrontmatterLayout, ignoreWarnings, LINE_BREAK } from "./frontmatter-layout";
import { lintDeclarations, lintPortability, manifestWarning } from "./lint-portability";
import { orRefusal } from "./or-refusal";
import { saysWhen } from "./says-when";

const BODY_TOKENS = 5_000;
/** Each fix is tried before it is offered, at the cost of parsing the frontmatter. This many characters are spent on that. */
const TRIAL_BUDGET = 70_000;
const FIXES = new Map<WarningCode | undefined, Fix>([
  ["lenient-yaml", strictYaml],
  ["late-frontmatter", startWithFrontmatter],
  ["misplaced-tools", moveDeclared("required-tools")],
  ["misplaced-knowledge", moveDeclared("knowledge")],
  ["tool-list", toolsOnOneLine],
]);

export function* lintManifest(text: string, name: string | null, openaiYaml: string | undefined): Generator<Finding> {
  const warnings: Parameters<Warn>[] = [];
  const bytes = new TextEncoder().encode(text);
  const manifest = orRefusal(() => readManifest(bytes, null, name, (...warning) => warnings.push(warning)));
  if (manifest instanceof Refusal) {
    yield { ...manifestWarning(manifest.line, "unreadable", manifest.message), severity: "error" };
  }
  const layout = orRefusal(() => new FrontmatterLayout(text));
  if (layout instanceof Refusal) return;

  const blankLines = layout.body.slice(0, Math.max(0, layout.body.search(/\S/))).match(LINE_BREAK)?.length ?? 0;
  const bodyLine = layout.closing + 2 + blankLines;
  const read = manifest instanceof Refusal ? null : manifest;
  const parsed = warnings.map(([line, message, code]) => {
    if (code === "body-lines") return manifestWarning(bodyLine + BODY_LINES, code, message);
    if (code === "key-spelling") return manifestWarning(line, code, message, respell(line));
    const fix = code === "title-as-name" && read ? nameFix(read.name) : FIXES.get(code);
    return manifestWarning(line ?? layout.closing + 1, code ?? "specification", message, fix);
  });

  const head = text.slice(0, layout.startOf(layout.closing + 1));
  let budget = TRIAL_BUDGET;
  const content = read ? lintContent(read, layout, bodyLine) : [];
  for (const check of [parsed, content, lintDeclarations(layout, openaiYaml), lintPortability(layout)]) {
    for (const { fix, ...finding } of check) {
      if (fix) budget -= head.length;
      yield fix && budget >= 0 && fix.apply(head) !== head ? { ...finding, fix } : finding;
    }
  }
}

function* lintContent(manifest: Manifest, { fields }: FrontmatterLayout, bodyLine: number): Generator<Finding> {
  if (manifest.modelInvocable && !saysWhen(manifest.description)) {
    const message = `The description does not say when to activate the skill, and it is all that a model sees before it chooses. Add "Use when …".`;
    yield manifestWarning(findField(fields, "description", ignoreWarnings)?.line, "no-trigger", message);
  }
  const tokens = estimateTokens(manifest.body);
  if (tokens > BODY_TOKENS) {
    const [count, limit] = [tokens, BODY_TOKENS].map((number) => number.toLocaleString("en-US"));
    const message = `The instructions are about ${count} tokens, over the ${limit} that the specification advises. Move details from ${MANIFEST} into reference files.`;
    yield manifestWarning(bodyLine, "body-tokens", message);
  }
}
