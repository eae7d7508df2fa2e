import { describeError } from "@/lib/engine/describe-error";
import { activateSkill } from "./activate-skill";
import { type CallResult, pageResult, refusal } from "./built-in-tools";
import { checkArguments, parseArguments } from "./check-arguments";
import { offeredTools } from "./offered-tools";
import { entriesOf, type OpenCall, openCalls } from "./read-transcript";
import { notify, type StepState, type Turn } from "./step-state";
import type { RuntimeTool } from "./types";
import { untilAborted } from "./until-aborted";

const INTERRUPTED = "This call was interrupted. It may or may not have happened, and it was not repeated.";

/**
 * Gives each open call its result, in order, whether a model or a person made it.
 * `approve` answers the call that waits. Returns false when one has to wait.
 */
export async function settleCalls(state: StepState, approve?: boolean): Promise<boolean> {
  const { turn } = state;
  for (const call of openCalls(turn.transcript)) {
    const answer = call.awaitsApproval ? approve : undefined;
    if (answer === undefined) announce(turn, call);
    else {
      turn.append({ kind: "answered", step: call.step, callId: call.callId });
      turn.emit({ type: "approval.answered", ...identify(call), approve: answer });
    }
    const result = await attempt(state, call, answer).catch((error) =>
      refusal(turn.signal.aborted ? INTERRUPTED : `The call failed: ${describeError(error)}`),
    );
    if ("asks" in result) {
      turn.append({ kind: "asked", step: call.step, callId: call.callId, destination: result.asks.destination });
      turn.emit({ type: "approval.requested", ...identify(call), input: shownInput(call) });
      return false;
    }
    if (result.activates) activateSkill(state, result.activates, caller(call), "result");
    finish(turn, call, result);
  }
  return true;
}

/** Closes the calls of a turn that will not go on. None is ever run afterwards. */
export function closeCalls(turn: Turn, firstMayHaveBegun = true): void {
  for (const [position, call] of openCalls(turn.transcript).entries()) {
    if (call.awaitsApproval) {
      finish(turn, call, refusal("This call was not made: the run ended while it waited for an approval."));
    } else if (position === 0 && firstMayHaveBegun) finish(turn, call, refusal(INTERRUPTED));
    else {
      announce(turn, call);
      finish(turn, call, refusal("This call was not made: the run was interrupted before it."));
    }
  }
}

async function attempt(
  state: StepState,
  call: OpenCall,
  approved: boolean | undefined,
): Promise<CallResult | { asks: RuntimeTool }> {
  const { turn } = state;
  const stopped = refusal("This call was not made: the run was stopped before it.");
  if (turn.signal.aborted) return stopped;
  if (approved === false) return refusal("This call was not made: the person declined it.");

  const offered = offeredTools(state);
  const nameOf = (each: (typeof offered)[number]) => (call.wireName === null ? each.tool.name : each.wire.name);
  const name = call.wireName ?? call.name;
  const tool = offered.find((each) => nameOf(each) === name)?.tool;
  // One answer for unknown, unbound and inactive tools, so it tells nothing about a skill that is not active.
  if (!tool) {
    state.missingTools.add(call.name);
    const known = offered.map(nameOf).join(", ") || "none";
    return refusal(`The tool "${name}" is not on offer. The tools on offer are: ${known}.`);
  }
  const checked = checkArguments(call.arguments, tool.inputSchema);
  if ("problem" in checked) return refusal(checked.problem);
  if ("run" in tool) {
    const result = await tool.run(state, checked.input);
    return tool.pagesResult ? pageResult(state, result, call.callId) : result;
  }
  if (tool.approval === "deny") return refusal(`This call was not made: this agent is set to deny ${tool.name}.`);
  const canned = turn.canned.get(tool.name);
  if (canned !== undefined) return pageResult(state, { output: canned, isError: false, canned: true }, call.callId);
  if (tool.approval === "ask" && !approved) return { asks: tool };
  if (approved && entriesOf(turn.transcript, "asked").at(-1)?.destination !== tool.destination) {
    notify(state, `The config of ${tool.name} changed while the call waited, so it needs a new approval.`);
    return { asks: tool };
  }

  await turn.commit();
  if (turn.signal.aborted) return stopped;
  const result = await untilAborted(turn.signal, () => tool.call(checked.input, turn.signal)).catch((error) =>
    refusal(turn.signal.aborted ? INTERRUPTED : `The tool failed: ${describeError(error)}`),
  );
  return pageResult(state, result, call.callId);
}

const identify = ({ step, callId, name }: OpenCall) => ({ step, callId, name });
const caller = (call: OpenCall) => (call.wireName === null ? "person" : "model");

function shownInput(call: OpenCall): unknown {
  const parsed = parseArguments(call.arguments);
  return "input" in parsed ? parsed.input : call.arguments;
}

function announce(turn: Turn, call: OpenCall) {
  turn.emit({ type: "tool.called", ...identify(call), input: shownInput(call), by: caller(call) });
}

function finish(turn: Turn, call: OpenCall, { activates: _, skillId, morePages, ...result }: CallResult) {
  const { output, isError } = result;
  turn.append({ kind: "result", step: call.step, callId: call.callId, output, isError, skillId, morePages });
  turn.emit({ type: "tool.result", ...identify(call), ...result });
}
