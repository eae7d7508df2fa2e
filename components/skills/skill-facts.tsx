import dynamic from "next/dynamic";
import { Badge } from "@/components/ui/badge";
import { formatTokens } from "@/components/ui/format";
import { PropertyList } from "@/components/ui/property-list";
import { WarningList } from "./diagnostic-text";
import { Fact } from "./fact";
import { RequiredTools } from "./required-tools";
import { type Skill, sourceHref } from "./skill-address";

// It brings a YAML parser, which the catalog need not wait for.
const OtherDeclarations = dynamic(async () => (await import("./other-declarations")).OtherDeclarations, {
  loading: () => null,
});

/** What a builder weighs before attaching a skill. */
export function SkillFacts({ skill }: { skill: Skill }) {
  const { advertised, body } = skill.tokens;
  return (
    <>
      {!skill.modelInvocable && (
        <Fact title="Activation" note="The model is not told about this skill. A person has to ask for it.">
          Only by <code className="font-mono text-xs">/{skill.name}</code>
        </Fact>
      )}
      <Fact title="Required tools">
        <RequiredTools tools={skill.requiredTools} />
      </Fact>
      {skill.knowledge.length > 0 && (
        <Fact
          title="Knowledge sources"
          note="Each is bound on the skill's card, and searched once the skill is active."
        >
          <Names names={skill.knowledge} />
        </Fact>
      )}
      <OtherDeclarations skill={skill} />
      <Fact title="Token cost" note="Estimated for each request, without tool schemas.">
        <TokenCost before={skill.modelInvocable ? advertised : 0} body={body} />
      </Fact>
      {skill.allowedTools.length > 0 && (
        <Fact
          title="Allowed tools"
          note="Kept from allowed-tools, which grants nothing. Only bound tools can be called."
        >
          <Names names={skill.allowedTools} />
        </Fact>
      )}
      {skill.warnings.length > 0 && (
        <Fact title="Import warnings">
          <WarningList
            warnings={skill.warnings}
            hrefOf={(path) => skill.files.includes(path) && sourceHref(skill, path)}
          />
        </Fact>
      )}
    </>
  );
}

function Names({ names }: { names: string[] }) {
  return (
    <div className="flex flex-wrap gap-1">
      {[...new Set(names)].map((name) => (
        <Badge key={name} mono title={name}>
          {name}
        </Badge>
      ))}
    </div>
  );
}

function TokenCost({ before, body }: { before: number; body: number }) {
  return (
    <PropertyList
      className="grid-cols-[auto_minmax(0,1fr)] gap-y-1 text-right tabular-nums [&_dt]:text-left [&_dt]:text-text"
      items={[
        { label: "Before activation", value: formatTokens(before) },
        { label: "After activation", value: formatTokens(before + body) },
      ]}
    />
  );
}
