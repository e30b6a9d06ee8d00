
export default function (pi) {
  let primer;

  const send = async (event, ctx, response) => {
    const { cwd, hasUI } = ctx;
    const sessionId = ctx.sessionManager.getSessionId();
    const reply = await guard(event.type, { event, response, ctx: { cwd, hasUI, sessionId } });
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
  pi.on("tool_result", async ({ content, details, structuredContent, ...event }, ctx) => {
    // A script in code mode gets the structured form, and not the text.
    const result = { content, details, structuredContent };
    const { context, response } = await send({ ...event, content }, ctx, result);
    if (!context) return response;
    const shown = response ?? result;
    return { ...shown, content: [...shown.content, { type: "text", text: context }] };
  });
  pi.on("agent_before_settle", async ({ type, outcome, entries, context }, ctx) => {
    const content = context.contextMessages.findLast(({ role }) => role === "assistant")?.content;
    const { send_back } = await send({ type, outcome, content }, ctx);
    if (!send_back) return;
    const reason = { type: "custom_message", customType: "guard", content: send_back, display: true };
    return { entries: [...entries, reason], continue: true };
  });
}
