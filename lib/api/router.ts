import { agentRouter } from "./routers/agent-router";
import { behaviourRouter } from "./routers/behaviour-router";
import { gateRouter } from "./routers/gate-router";
import { integrationRouter } from "./routers/integration-router";
import { knowledgeRouter } from "./routers/knowledge-router";
import { peopleRouter } from "./routers/people-router";
import { runRouter } from "./routers/run-router";
import { scriptRouter } from "./routers/script-router";
import { searchRouter } from "./routers/search-router";
import { skillRouter } from "./routers/skill-router";
import { testRouter } from "./routers/test-router";
import { triggerRouter } from "./routers/trigger-router";

export const router = {
  ...peopleRouter,
  ...skillRouter,
  ...integrationRouter,
  ...agentRouter,
  ...runRouter,
  ...testRouter,
  ...searchRouter,
  ...gateRouter,
  ...behaviourRouter,
  ...triggerRouter,
  ...knowledgeRouter,
  ...scriptRouter,
};

export type Router = typeof router;
