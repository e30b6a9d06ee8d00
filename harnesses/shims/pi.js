
export default function (pi) {
  let primer;

  const send = async (event, ctx) => {
    const { cwd, hasUI } = ctx;
    const reply = await guard(event.type, { event, ctx: { cwd, hasUI, sessionId: ctx.sessionManager.getSessionId() } });
    if (reply.notice && hasUI) ctx.ui.notify(reply.notice, "warning");
    else if (reply.notice) console.error(reply.notice);
    return reply;
  };

  const prime = async (reason, ctx) => {
    primer = (await send({ type: "session_start", reason }, ctx)).context;
  };

  pi.on("session_start", ({ reason }, ctx) => prime(reason, ctx));
  pi.on("session_compact", (_event, ctx) => prime("compact", ctx));
  pi.on("before_agent_start", async ({ type, prompt, messageType, systemPrompt }, ctx) => {
    const { context } = await send({ type, prompt, messageType }, ctx);
    return {
      ...(primer && { systemPrompt: `${systemPrompt}\n\n${primer}` }),
      ...(context && { message: { customType: "guard", content: context, display: false } }),
    };
  });
  pi.on("tool_call", async (event, ctx) => {
    const { deny, ask } = await send(event, ctx);
    if (deny) return { block: true, reason: deny };
    if (ask && !(await ctx.ui.confirm("guard", ask))) return { block: true, reason: `The user declined. ${ask}` };
  });
  pi.on("tool_result", async (event, ctx) => {
    const { context } = await send(event, ctx);
    if (context) return { content: [...event.content, { type: "text", text: context }] };
  });
}
