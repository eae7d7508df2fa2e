import type { JSONSchema7 } from "@ai-sdk/provider";
import { type Fields, type Follow, fieldsOf, isFields, listOf } from "./openapi-document";
import { plainKeywords } from "./openapi-keywords";

const DEPTHS = [12, 6, 4, 3, 2, 1, 0];
const NODE_COST = 20;
const NESTING = ["properties", "additionalProperties", "patternProperties", "items", "prefixItems", "oneOf", "anyOf"];

class OverBudget extends Error {}

/**
 * Turns OpenAPI schemas into self-contained JSON Schemas of about `budget` characters in all.
 * Written out in full, shared schemas grow exponentially, so the deepest levels are left open until the rest fits.
 */
export function inlineSchemas(nodes: unknown[], follow: Follow, budget: number) {
  for (const depth of DEPTHS) {
    const inliner = new Inliner(follow, budget);
    try {
      const schemas = nodes.map((node) => inliner.inline(inliner.partsOf([node]), depth) as JSONSchema7);
      return { schemas, cutAtDepth: inliner.wasCut ? depth : null };
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
    }
  }
  throw new Error(`its input takes more than ${budget} characters to describe`);
}

class Inliner {
  wasCut = false;
  private readonly ancestors = new Set<Fields>();

  constructor(
    private readonly follow: Follow,
    private budget: number,
  ) {}

  /** Everything that applies to one value through `$ref` and `allOf`, the most specific last. */
  partsOf(nodes: unknown[], seen = new Set<unknown>()): Fields[] {
    return nodes.flatMap((node) => {
      this.spend(NODE_COST);
      if (!isFields(node) || seen.has(node)) return [];
      seen.add(node);
      const bases = typeof node.$ref === "string" ? [this.follow(node)] : [];
      return [...this.partsOf([...bases, ...listOf(node.allOf)], seen), node];
    });
  }

  inline(parts: Fields[], depth: number): Fields {
    const schema = plainKeywords(parts);
    for (const value of Object.values(schema)) this.spend(sizeOf(value));
    const nested = parts.filter((part) => NESTING.some((keyword) => typeof part[keyword] === "object"));

    const recurs = nested.length > 0 && nested.every((part) => this.ancestors.has(part));
    if (recurs || depth === 0) {
      this.wasCut ||= !recurs && nested.length > 0;
    } else {
      const entered = nested.filter((part) => !this.ancestors.has(part));
      for (const part of entered) this.ancestors.add(part);
      Object.assign(schema, this.properties(parts, depth - 1), this.children(parts, depth - 1));
      for (const part of entered) this.ancestors.delete(part);
    }
    // Some providers refuse an array without `items`.
    if ([schema.type].flat().includes("array")) schema.items ??= {};
    return schema;
  }

  private properties(parts: Fields[], depth: number): Fields {
    const declared = new Map<string, unknown[]>();
    const required = new Set<unknown>();
    for (const part of parts) {
      for (const [name, node] of Object.entries(fieldsOf(part.properties))) {
        this.spend(name.length + NODE_COST);
        declared.set(name, [...(declared.get(name) ?? []), node]);
      }
      for (const name of listOf(part.required)) {
        this.spend(sizeOf(name));
        required.add(name);
      }
    }
    // The conditions are left to the API, but the model has to be able to send what they may ask for.
    for (const part of this.partsOf(parts.flatMap(conditionalSchemas))) {
      for (const [name, node] of Object.entries(fieldsOf(part.properties))) {
        this.spend(name.length + NODE_COST);
        if (!declared.has(name)) declared.set(name, [{ description: fieldsOf(node).description }]);
      }
    }
    const properties: [string, Fields][] = [];
    for (const [name, nodes] of declared) {
      const own = this.partsOf(nodes);
      // These are forbidden or set by the server, so a request leaves them out.
      if (nodes.includes(false) || own.some((part) => part.readOnly === true)) required.delete(name);
      else properties.push([name, this.inline(own, depth)]);
    }
    return {
      ...(declared.size > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.size > 0 && { required: [...required] }),
    };
  }

  private children(parts: Fields[], depth: number): Fields {
    const inline = (nodes: unknown[]) => this.inline(this.partsOf(nodes), depth);
    const items = parts.map((part) => part.items).filter(isFields);
    const tuple = listOf(parts.findLast((part) => part.prefixItems)?.prefixItems);
    const orNull = parts.some((part) => part.nullable === true) ? [{ type: "null" }] : [];
    // Never `oneOf`: without their discriminator, or cut short, alternatives may overlap.
    const choices = parts
      .flatMap((part) => [part.oneOf, part.anyOf].filter(Array.isArray))
      .map((nodes) => ({ anyOf: [...nodes.map((node) => inline([node])), ...orNull] }));
    const extra = otherProperties(parts);
    // Few providers take tuples, so each item may be any of a tuple's.
    const item = tuple.length > 0 ? [{ anyOf: [...tuple, ...items] }] : items;
    return {
      ...(item.length > 0 && { items: inline(item) }),
      ...(extra !== undefined && { additionalProperties: isFields(extra) ? inline([extra]) : extra }),
      ...(choices.length > 1 ? { allOf: choices } : choices[0]),
    };
  }

  private spend(characters: number): void {
    this.budget -= characters;
    if (this.budget < 0) throw new OverBudget();
  }
}

function conditionalSchemas(part: Fields): unknown[] {
  return [part.then, part.else, ...Object.values(fieldsOf(part.dependentSchemas))].filter(isFields);
}

/** What an object may hold besides the properties that it names. */
function otherProperties(parts: Fields[]): unknown {
  if (parts.some((part) => part.patternProperties)) return true;
  // A base type stands for its subtypes, which add properties of their own.
  const base = parts.findLast((part) => part.properties);
  if (base?.discriminator && !base.oneOf && !base.anyOf) return true;
  return parts.findLast((part) => part.additionalProperties !== undefined)?.additionalProperties;
}

const sizes = new WeakMap<object, number>();

/** Remembered, because one long `enum` may be shared by every operation. */
function sizeOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return String(value).length;
  const size = sizes.get(value) ?? JSON.stringify(value).length;
  sizes.set(value, size);
  return size;
}
