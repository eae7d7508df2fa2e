import { z } from "zod";
import { badRequest } from "@/lib/platform/errors";
import { type ResourceKind, rolesOf } from "@/lib/platform/operation/permission-table";
import { grantsSchema } from "../access/replace-grants";
import { definitionSchema } from "../agents/agent-definition";
import { describeIssues } from "../describe-issues";
import { agentPolicySchema } from "../evals/gates/agent-policy";
import { nameSchema } from "../field-schemas";
import { configSchema } from "../integrations/config-columns";
import { integrationSchema } from "../integrations/save-integration";
import { sourceSchema } from "../knowledge/save-source";
import { modelSchema } from "../models/save-model";
import { repositorySchema } from "../repositories/create-repository";
import { policySchema } from "../repositories/policy";

function shared<Kind extends string>(kind: Kind, resource: ResourceKind) {
  return { kind: z.literal(kind), grants: grantsSchema(z.enum<string[]>(rolesOf(resource))).optional() };
}

/** In the order of applying, so that a file may list them in any. */
const manifestSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("ServiceAccount"), name: nameSchema }),
  repositorySchema.extend({ ...shared("Repository", "repository"), ...policySchema.partial().shape }),
  modelSchema.extend(shared("Model", "model")),
  integrationSchema.extend(shared("Integration", "integration")),
  configSchema.extend(shared("IntegrationConfig", "config")),
  sourceSchema.extend(shared("KnowledgeSource", "knowledge")),
  definitionSchema.extend({ ...shared("Agent", "agent"), ...agentPolicySchema.partial().shape, name: nameSchema }),
]);

export type ManifestDocument = z.infer<typeof manifestSchema>;

const KINDS: string[] = manifestSchema.options.map(({ shape }) => shape.kind.value);

export function nameOf(document: ManifestDocument): string {
  return document.kind === "IntegrationConfig" ? `${document.integration}/${document.name}` : document.name;
}

/** YAML reads a field with nothing after its colon as null, and people mean by it that the field is not set. */
function withoutEmptyFields(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmptyFields);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, field]) => field !== null)
      .map(([key, field]) => [key, key === "steps" || key === "skills" ? withoutEmptyFields(field) : field]),
  );
}

/** Every document is checked before any is applied. */
export function parseDocuments(written: unknown[]): ManifestDocument[] {
  const seen = new Set<string>();
  const documents = written.map((document, index) => {
    const { data, error } = manifestSchema.safeParse(withoutEmptyFields(document));
    if (error)
      throw badRequest(`Document ${index + 1} is not valid, so nothing was applied. ${describeIssues(error.issues)}`);
    const title = `${data.kind} ${nameOf(data)}`;
    if (seen.has(title)) throw badRequest(`${title} is described twice, so nothing was applied.`);
    seen.add(title);
    return data;
  });
  return documents.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}
