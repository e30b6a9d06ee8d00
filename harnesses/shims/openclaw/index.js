
// By session key. OpenClaw may register the plugin more than once in a process.
const sessions = new Map();
const parents = new Map();

export default {
  id: "guard",
  register(api) {
    const send = async (name, event, ctx) => {
      const { agentId, sessionId, sessionKey, workspaceDir, trigger, inputProvenance } = ctx;
      let key = sessionKey;
      while (parents.has(key)) key = parents.get(key);
      const root = key === sessionKey ? undefined : sessions.get(key)?.sessionId;
      const reply = await guard(name, {
        event,
        ctx: { sessionId, sessionKey, workspaceDir, trigger, inputProvenance },
        // A tool call does not say where it runs.
        workspace: sessions.get(sessionKey)?.workspaceDir ?? api.runtime?.agent?.resolveAgentWorkspaceDir?.(api.config, agentId),
        root,
        subagent: root && sessionId,
      });
      if (reply.notice) api.logger.warn(reply.notice);
      return reply;
    };

    api.on("subagent_spawned", (_event, ctx) => {
      if (ctx.requesterSessionKey) parents.set(ctx.childSessionKey, ctx.requesterSessionKey);
    });
    api.on("session_end", (_event, ctx) => void sessions.delete(ctx.sessionKey));
    api.on("after_compaction", async (_event, ctx) => {
      const known = sessions.get(ctx.sessionKey);
      if (known) known.primer = (await send("start", { source: "compact" }, ctx)).context;
    });
    api.on("before_prompt_build", async ({ prompt }, ctx) => {
      const { sessionId, sessionKey, workspaceDir } = ctx;
      const known = sessions.get(sessionKey);
      const primer = known?.sessionId === sessionId ? known?.primer : (await send("start", {}, ctx)).context;
      sessions.set(sessionKey, { sessionId, workspaceDir, primer });
      const { context } = await send("before_prompt_build", { prompt }, ctx);
      return { appendSystemContext: primer, prependContext: context };
    });
    api.on("before_tool_call", async (event, ctx) => {
      const { deny } = await send("before_tool_call", event, ctx);
      if (deny) return { block: true, blockReason: deny };
    });
    api.on("before_agent_finalize", async ({ cwd, lastAssistantMessage }, ctx) => {
      await send("before_agent_finalize", { cwd, lastAssistantMessage }, ctx);
    });
    api.registerAgentToolResultMiddleware(
      async (event, ctx) => {
        const { context, response } = await send("tool_result_middleware", event, ctx);
        const result = response ?? event.result;
        if (context) return { result: { ...result, content: [...result.content, { type: "text", text: context }] } };
        if (response) return { result };
      },
      { runtimes: ["openclaw"] },
    );
  },
};
