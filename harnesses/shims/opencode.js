
// OpenCode skips a plugin that exports anything but functions.
export const Guard = async ({ client, directory }) => {
  const parents = new Map();
  const primers = new Map();

  const send = async (event, input, output) => {
    let root = input.sessionID;
    while (parents.has(root)) root = parents.get(root);
    const subagent = root === input.sessionID ? "" : input.sessionID;
    const reply = await guard(event, { input, output, directory, root, subagent });
    if (reply.notice) {
      client.tui.showToast({ body: { message: reply.notice, variant: "warning" } }).catch(() => {});
      if (process.argv.includes("run")) console.error(reply.notice);
    }
    return reply;
  };

  const prime = async (sessionID, source) => {
    primers.set(sessionID, (await send("start", { sessionID, source })).context);
  };

  return {
    event: async ({ event }) => {
      if (event.type === "session.compacted") await prime(event.properties.sessionID, "compact");
      const session = event.type === "session.created" && event.properties.info;
      if (session?.parentID) parents.set(session.id, session.parentID);
    },
    "chat.message": async (input, output) => {
      const { sessionID } = input;
      if (!primers.has(sessionID)) await prime(sessionID);
      const { context } = await send("chat.message", input, output);
      if (!context) return;
      // Parts are ordered by id, and one without all three ids fails the turn.
      const id = `${output.parts.at(-1)?.id ?? `prt_${output.message.id}`}g`;
      output.parts.push({ type: "text", text: context, synthetic: true, id, sessionID, messageID: output.message.id });
    },
    "experimental.chat.system.transform": async ({ sessionID }, output) => {
      if (primers.get(sessionID)) output.system.push(primers.get(sessionID));
    },
    "tool.execute.before": async (input, output) => {
      const { deny } = await send("tool.execute.before", input, output);
      if (deny) throw new Error(deny);
    },
    "tool.execute.after": async (input, output) => {
      const { context } = await send("tool.execute.after", input, output);
      if (!context || !output) return;
      if (Array.isArray(output.content)) output.content.push({ type: "text", text: context });
      else output.output += `\n\n${context}`;
    },
  };
};
