
// OpenCode skips a plugin that exports anything but functions.
export const Guard = async ({ client, directory }) => {
  const parents = new Map();
  const primers = new Map();
  const speakers = new Map();
  const lastTexts = new Map();
  const finished = new Set();
  const headless = process.argv.includes("run");
  let ending;

  const send = async (event, input, output) => {
    let root = input.sessionID;
    while (parents.has(root)) root = parents.get(root);
    const subagent = root === input.sessionID ? "" : input.sessionID;
    const reply = await guard(event, { input, output, directory, root, subagent, headless });
    if (reply.notice) {
      client.tui.showToast({ body: { message: reply.notice, variant: "warning" } }).catch(() => {});
      if (headless) console.error(reply.notice);
    }
    return reply;
  };

  const prime = async (sessionID, source) => {
    primers.set(sessionID, (await send("start", { sessionID, source })).context);
  };

  const endTurn = async (sessionID) => {
    const { send_back } = await send("session.idle", { sessionID, text: lastTexts.get(sessionID) });
    if (!send_back) return;
    const { agent, model } = speakers.get(sessionID) ?? {};
    const body = { agent, model, parts: [{ type: "text", text: send_back }] };
    await client.session.promptAsync({ path: { id: sessionID }, body });
  };

  return {
    // Nothing waits for an event's handler, but a run does wait for this before it exits.
    dispose: () => ending,
    event: async ({ event }) => {
      const { info, sessionID } = event.properties ?? {};
      // A session also goes idle when the person interrupts it, which must not send it back.
      if (event.type === "message.updated" && info.role === "assistant") {
        if (info.finish && info.finish !== "tool-calls" && !info.error) finished.add(info.sessionID);
        else finished.delete(info.sessionID);
      }
      if (event.type === "session.idle" && finished.delete(sessionID)) ending = endTurn(sessionID).catch(() => {});
      if (event.type === "session.compacted") await prime(sessionID, "compact");
      if (event.type === "session.created" && info.parentID) parents.set(info.id, info.parentID);
    },
    "chat.message": async (input, output) => {
      const { sessionID } = input;
      speakers.set(sessionID, output.message);
      lastTexts.delete(sessionID);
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
    "experimental.text.complete": async ({ sessionID }, { text }) => void lastTexts.set(sessionID, text),
    "tool.execute.before": async (input, output) => {
      const { deny } = await send("tool.execute.before", input, output);
      if (deny) throw new Error(deny);
    },
    "tool.execute.after": async (input, output) => {
      const { context, response } = await send("tool.execute.after", input, output);
      if (response) Object.assign(output, response);
      if (!context || !output) return;
      if (Array.isArray(output.content)) output.content.push({ type: "text", text: context });
      else output.output += `\n\n${context}`;
    },
  };
};
