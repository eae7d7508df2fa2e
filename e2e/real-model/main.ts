import { startLlamaServer } from "./llama-server";
import { CONVERSATION, PROMPTS } from "./prompts";
import { startSampleAgent, type Turn } from "./sample-agent";

const USAGE = `Give a GGUF file, or the address of a running server and its model's name:
  npm run test:model -- FILE.gguf [LLAMA-SERVER ARGUMENTS]
  npm run test:model -- http://127.0.0.1:11434/v1 MODEL`;

const closers: (() => Promise<void>)[] = [];

async function reachModel([target, ...rest]: string[]) {
  if (target?.endsWith(".gguf")) {
    const server = await startLlamaServer(target, rest);
    closers.push(server.close);
    return { baseUrl: server.baseUrl, model: "local" };
  }
  if (/^https?:\/\//.test(target) && rest.length === 1) return { baseUrl: target, model: rest[0] };
  throw new Error(USAGE);
}

async function drive(agent: Awaited<ReturnType<typeof startSampleAgent>>) {
  const unlabelled = agent.suggestedPrompts.find((prompt) => !PROMPTS.some(([known]) => known === prompt));
  if (unlabelled) throw new Error(`Label the suggested prompt "${unlabelled}" in e2e/real-model/prompts.ts.`);

  const turns: Turn[] = [];
  const show = async (message: string, run: (message: string) => Promise<Turn>) => {
    console.log(`\n> ${message}`);
    const turn = await run(message);
    for (const { name, input, succeeded } of turn.calls) {
      console.log(`  ${name} ${JSON.stringify(input)}${succeeded ? "" : " (did not succeed)"}`);
    }
    console.log(turn.failure ? `  FAILED: ${turn.failure}` : `  ${JSON.stringify(turn.text)}`);
    turns.push(turn);
    return turn;
  };

  const trials: { skill: string | null; suggested: boolean; right: boolean }[] = [];
  for (const [prompt, skill] of PROMPTS) {
    const { activated, calls, failure } = await show(prompt, agent.sayUntilChosen);
    // Asking for a skill that does not exist is a miss too.
    const right = skill ? activated.join() === skill : calls.length === 0 && !failure;
    trials.push({ skill, suggested: agent.suggestedPrompts.includes(prompt), right });
  }
  // Naming the skill activates it, so a model that missed it still gets to call its tool.
  const missed = !trials[PROMPTS.findIndex(([prompt]) => prompt === CONVERSATION.first)].right;
  const first = await show(`${missed ? `/${CONVERSATION.skill} ` : ""}${CONVERSATION.first}`, agent.say);
  const second = await show(CONVERSATION.second, (message) => agent.say(message, first.conversationId));

  const rate = (some: typeof trials) => {
    const right = some.filter((trial) => trial.right).length;
    return `${right} of ${some.length} (${Math.round((100 * right) / some.length)}%)`;
  };
  const called = first.calls.some(({ name, succeeded }) => name === CONVERSATION.tool && succeeded);
  const failed = turns.filter((turn) => turn.failure).length;
  console.log(`
Activated the right skill and no other: ${rate(trials.filter((trial) => trial.skill))}
Asked for no skill when none fits: ${rate(trials.filter((trial) => !trial.skill))}
Right on the sample's suggested prompts: ${rate(trials.filter((trial) => trial.suggested))}
Called ${CONVERSATION.tool} after activation: ${called ? "yes" : "no"}
Answered a second turn: ${second.text && !second.failure ? "yes" : "no"}
Failed runs: ${failed} of ${turns.length}`);
  if (failed > 0) process.exitCode = 1;
}

async function closeAll() {
  for (const close of closers.splice(0).reverse()) await close();
}

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => closeAll().then(() => process.exit(1)));
try {
  const { baseUrl, model } = await reachModel(process.argv.slice(2));
  await drive(await startSampleAgent(closers, baseUrl, model));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  await closeAll();
}
