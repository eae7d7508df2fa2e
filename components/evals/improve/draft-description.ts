import { client } from "@/components/shell/api";
import { readForm, setField } from "@/lib/engine/skill-editing/edit-frontmatter";
import { MANIFEST } from "@/lib/engine/skill-format/parse-manifest";

/** Changes nothing else in the skill's draft. `kept` says that it had a description of its own, which is kept. */
export async function draftDescription(skillId: string, tested: string, description: string) {
  const { id } = await client.drafts.open({ ref: skillId });
  const draft = await client.drafts.get({ id });
  const manifest = draft.files.find(({ path }) => path === MANIFEST);
  const stored = manifest && (await client.drafts.readFile({ id, hash: manifest.hash }));
  if (stored?.kind !== "text" || stored.encoding === "unknown") {
    throw new Error(`The draft's ${MANIFEST} cannot be read as text, so it was left as it is.`);
  }
  const form = readForm(stored.text);
  if ("error" in form) throw new Error(`The draft's ${MANIFEST} has a fault to correct first. ${form.error}`);
  const text = setField(stored.text, ["description"], description);
  const kept = draft.changed && ![tested, description].includes(form.description.trim());
  await client.drafts.save({
    id,
    files: draft.files.map((file) => (file === manifest ? { ...file, text } : file)),
    // A save without a revision keeps what it replaces.
    revision: kept ? undefined : draft.revision,
  });
  return { id, kept };
}
