import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { ConfigRow } from "@/lib/platform/db/rows";
import { badRequest, forbidden } from "@/lib/platform/errors";
import type { Context } from "@/lib/platform/operation/context";
import { addressSchema, handleSchema, nameSchema } from "../field-schemas";
import { nextSealedSecret } from "../next-secret";
import { authSchema, splitAuth } from "./config-auth";
import { addressToStore, type Integration, secretVariablesOf } from "./connection";
import { type ProgramInput, programOf, programSchema, type StoredProgram } from "./program-schema";

export const configSchema = z.strictObject({
  integration: handleSchema,
  name: nameSchema,
  url: addressSchema.optional(),
  stdio: programSchema.optional().describe("In place of an address: an MCP server to run. For workspace admins"),
  auth: authSchema.default({ type: "none" }),
});

type Input = z.infer<typeof configSchema>;

/** What a config's row holds after it is saved with `input`. */
export function configColumns(context: Context, { type }: Integration, id: string, input: Input, before?: ConfigRow) {
  const { url, stdio, auth } = input;
  if ((stdio || before?.program) && !context.actor.isAdmin) {
    throw forbidden("Only a workspace admin can add or change a config that runs a program.");
  }
  if (type !== "mcp" && stdio) throw badRequest("Only an MCP integration can run a program.");
  if (type !== "mcp" && auth.type === "oauth") {
    throw badRequest('Signing in with OAuth is for MCP servers. For an HTTP API, use "client_credentials".');
  }
  if (stdio && auth.type !== "none") throw badRequest('A program takes its credentials from "secretEnv", not "auth".');
  if (auth.type === "oauth" && auth.clientSecret && !auth.clientId)
    throw badRequest("A client secret needs its client ID.");

  const { name, secret } = splitAuth(auth);
  const grant = auth.type === "client_credentials" ? auth : undefined;
  const shared = {
    authType: auth.type,
    authName: name,
    tokenUrl: grant?.tokenUrl ?? null,
    secretInBody: grant?.secretInBody ?? false,
    scope: ("scope" in auth && auth.scope) || null,
  };
  if (stdio && !url) return { ...shared, ...programColumns(context, id, stdio, before) };
  if (stdio || !url) throw badRequest('Give either an address as "url" or a program as "stdio".');

  const address = addressToStore(context.platform, url);
  const sameAddresses = address === before?.url && (!grant || grant.tokenUrl === before.tokenUrl);
  return {
    ...shared,
    url: address,
    program: null,
    allowPrivate: context.actor.isAdmin || (sameAddresses && before.allowPrivate),
    sealedSecret: nextSealedSecret(context.platform.secrets, id, {
      given: auth.type === "oauth" && !name ? null : secret,
      stored: before?.sealedSecret ?? null,
      moved: !sameAddresses || auth.type !== before.authType,
    }),
  };
}

/** The command and its arguments are a program's address: its secrets do not follow a change of them. */
function programColumns({ platform }: Context, id: string, input: ProgramInput, before?: ConfigRow) {
  const { command, args, env, secretEnv } = input;
  const twice = Object.keys(secretEnv).find((name) => Object.hasOwn(env, name));
  if (twice) throw badRequest(`The variable ${twice} is given twice, once as a secret.`);
  const old = before && programOf(before);
  const stays = before && old?.command === command && isDeepStrictEqual(old.args, args);
  const kept = new Map(Object.entries(stays ? secretVariablesOf(platform, before) : {}));
  const values = Object.entries(secretEnv).map(([name, value]) => [name, value ?? kept.get(name) ?? ""] as const);
  const program: StoredProgram = {
    ...{ command, args, env },
    secretEnv: Object.fromEntries(values.map(([name, value]) => [name, value !== ""])),
  };
  return {
    url: "",
    program: JSON.stringify(program),
    allowPrivate: false,
    sealedSecret: nextSealedSecret(platform.secrets, id, {
      given: values.length > 0 ? JSON.stringify(Object.fromEntries(values)) : null,
      stored: before?.sealedSecret ?? null,
      moved: !stays,
    }),
  };
}
