import { parseDocument, visit } from "yaml";
import { findField, isRecord } from "@/lib/engine/skill-format/read-frontmatter";
import { toolNames } from "@/lib/engine/skill-format/read-tools";
import { Refusal } from "@/lib/engine/skill-format/refusal";
import { setField } from "./edit-frontmatter";
import type { Fix } from "./finding";
import { FrontmatterLayout, ignoreWarnings, KNOWN_KEYS } from "./frontmatter-layout";
import { orRefusal } from "./or-refusal";

export function nameFix(name: string): Fix {
  return fix(`Change the name to ${name}`, ({ text }) => setField(text, ["name"], name));
}

export const startWithFrontmatter = fix("Move the frontmatter to the first line", (layout) => {
  const { text, opening, closing, lineBreak } = layout;
  const above = text.slice(layout.startOf(0), layout.startOf(opening));
  const frontmatter = text.slice(layout.startOf(opening), layout.endOf(closing));
  const moved = above.trim() === "" ? "" : lineBreak + above.trim();
  return text.slice(0, layout.startOf(0)) + frontmatter + moved + text.slice(layout.endOf(closing));
});

export const plainFences = sameMeaning("Write both fences as ---", (layout) => {
  const closed = new FrontmatterLayout(layout.replaceLines(layout.closing, layout.closing, ["---"]));
  return closed.replaceLines(layout.opening, layout.opening, ["---"]);
});

export const strictYaml = sameMeaning("Rewrite as strict YAML", (layout) => {
  const lines: string[] = [];
  for (let first = layout.opening + 1, last = first; first < layout.closing; first = ++last) {
    last = layout.lastFoldedInto(first);
    lines.push(layout.repaired[first] + layout.commentsLostInRepair(first, last).join(""));
  }
  return layout.replaceLines(layout.opening + 1, layout.closing - 1, lines);
});

export function blockStyle(key: string): Fix {
  return sameMeaning("Write it with one item on each line", (layout) => {
    const entry = layout.entries(layout.root).findLast((found) => found.key === key);
    if (!entry || layout.isRepaired(entry)) return layout.text;
    const source = layout.lines.slice(entry.first, entry.last + 1).join("\n");
    const document = parseDocument(source, { schema: "failsafe" });
    let convertible = document.errors.length === 0;
    visit(document, {
      Alias() {
        convertible = false;
      },
      Collection(_, node) {
        node.flow = false;
        if (node.items.length === 0) convertible = false;
      },
    });
    if (!convertible) return layout.text;
    return layout.replaceLines(entry.first, entry.last, document.toString({ lineWidth: 0 }).trimEnd().split("\n"));
  });
}

export function respell(line: number | undefined): Fix {
  return fix("Correct the spelling", (layout) => {
    const entry = layout.entries(layout.root).find(({ first }) => first + 1 === line);
    const meant = entry && KNOWN_KEYS.find((key) => findField(layout.fields, key, ignoreWarnings)?.key === entry.key);
    if (!entry || !meant) return layout.text;
    return layout.replaceLines(entry.first, entry.first, [layout.lines[entry.first]?.replace(entry.key, meant) ?? ""]);
  });
}

export const toolsOnOneLine = fix("Write the tools on one line", ({ text, fields }) => {
  const tools = toolNames(findField(fields, "allowed-tools", ignoreWarnings)?.value);
  return setField(text, ["allowed-tools"], tools.join(" ") || undefined);
});

export function moveUnderMetadata(key: string): Fix {
  return fix(`Move ${key} under metadata`, (layout) => {
    const value = layout.fields.find((field) => field.key === key)?.value;
    if (typeof value !== "string" || metadataOf(layout).some((field) => field.key === key)) return layout.text;
    return setField(setField(layout.text, ["metadata", key], value), [key], undefined);
  });
}

export function moveDeclared(key: string): Fix {
  return fix(`Move ${key} under metadata`, (layout) => {
    const field = findField(layout.fields, key, ignoreWarnings);
    return field ? setField(withDeclared(layout, key, toolNames(field.value)), [field.key], undefined) : layout.text;
  });
}

export function requireTools(tools: string[]): Fix {
  return fix(`Add ${tools.join(", ")} to the required tools`, (layout) =>
    withDeclared(layout, "required-tools", tools),
  );
}

function withDeclared(layout: FrontmatterLayout, key: string, names: string[]): string {
  const present = findField(metadataOf(layout), key, ignoreWarnings)?.value;
  return setField(layout.text, ["metadata", key], toolNames([present, names]).join(" "));
}

function metadataOf({ fields }: FrontmatterLayout) {
  const metadata = findField(fields, "metadata", ignoreWarnings)?.value;
  return Object.entries(isRecord(metadata) ? metadata : {}).map(([key, value]) => ({ key, value, line: undefined }));
}

function sameMeaning(title: string, edit: (layout: FrontmatterLayout) => string): Fix {
  const meaning = ({ fields, body }: FrontmatterLayout) =>
    JSON.stringify([fields.map(({ key, value }) => [key, value]), body]);
  return fix(title, (layout) => {
    const edited = edit(layout);
    return meaning(new FrontmatterLayout(edited)) === meaning(layout) ? edited : layout.text;
  });
}

function fix(title: string, edit: (layout: FrontmatterLayout) => string): Fix {
  return {
    title,
    apply(text) {
      const edited = orRefusal(() => edit(new FrontmatterLayout(text)));
      return edited instanceof Refusal ? text : edited;
    },
  };
}
