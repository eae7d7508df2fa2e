import { expect, test } from "vitest";
import { placeholderFaults } from "./placeholder-faults";

const faultsIn = (text) => placeholderFaults(`Use ${text} here.`, ["triage"]);

test.each([
  "{{step.triage.output}}",
  "{{steps.triage.ouput}}",
  "{{stpes.triage.output}}",
  "{{Steps.Triage.Output}}",
  "{{ steps.triage }}",
  "{{triage.output}}",
  "{steps.triage.output}",
  "{{steps.triage.output}",
  "{{steps.triage.output",
])("%s is misspelt", (written) => {
  expect(faultsIn(written)).toMatchObject([{ start: 4, written, meant: "{{steps.triage.output}}" }]);
});

test.each([
  "{{steps.triage.output}}",
  "{{ steps.triage.output }}",
  "{{{steps.triage.output}}}",
  "{{customer.name}}",
  "{{step.number}}",
  "{{output}}",
  "{{ steps.build.outputs.id }}",
  '{"triage": "output"}',
])("%s is left alone", (written) => expect(faultsIn(written)).toEqual([]));

test("a step that is not earlier is named, and nothing is guessed for it", () => {
  expect(faultsIn("{{steps.reply.output}} {{step.reply.output}}")).toMatchObject([
    { named: "reply" },
    { meant: undefined, message: "{{step.reply.output}} is not a placeholder. Write {{steps.NAME.output}}." },
  ]);
});
