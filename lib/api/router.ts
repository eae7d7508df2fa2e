import { agentRouter } from "./routers/agent-router";
import { integrationRouter } from "./routers/integration-router";
import { knowledgeRouter } from "./routers/knowledge-router";
import { peopleRouter } from "./routers/people-router";
import { runRouter } from "./routers/run-router";
import { scriptRouter } from "./routers/script-router";
import { skillRouter } from "./routers/skill-router";

export const router = {
  ...peopleRouter,
  ...skillRouter,
  ...integrationRouter,
  ...agentRouter,
  ...runRouter,
  ...knowledgeRouter,
  ...scriptRouter,
};

export type Router = typeof router;
