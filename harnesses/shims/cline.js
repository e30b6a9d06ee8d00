
// After three seconds Cline gives up on a hook, and runs the call.
const PATIENCE_MS = 2500;
const LATE = { late: true };

const listed = (value) => [value].flat();
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
// Cline takes each of these tools' input in many shapes. guard is sent one.
const INPUTS = {
  run_commands: (input) => ({
    commands: listed(input?.commands ?? input?.cmd ?? input).map((each) =>
      each?.args?.length ? [each.command, ...each.args].map(quoted).join(" ") : (each?.command ?? each),
    ),
  }),
  read_files: (input) => ({
    paths: listed(input?.files ?? input?.file_paths ?? input?.paths ?? input).map(
      (each) => each?.path ?? each?.file_path ?? each?.filePath ?? each,
    ),
  }),
  search_codebase: (input) => ({ pattern: listed(input?.queries ?? input).join("|") }),
};

let session, cwd, primer, submitted;
const unreported = new Set();
const unanswered = new Map();

const send = (event, snapshot, payload) =>
  guard(event, { session, cwd, subagent: snapshot.parentAgentId && snapshot.agentId, ...payload });
const inTime = (reply) => Promise.race([reply, new Promise((done) => setTimeout(done, PATIENCE_MS, LATE).unref())]);
const callOf = ({ toolCall, input }) => ({ toolCall, input: INPUTS[toolCall.toolName]?.(input) ?? input });
// Only the bridge's own failure is a notice here, and a plugin cannot show one.
const added = ({ context, notice }) => ({ appendContext: notice ? `Tell the user: ${notice}` : context });

export default {
  name: "guard",
  manifest: { capabilities: ["hooks", "rules"] },
  setup(api, ctx) {
    if (ctx.session) [session, cwd] = [ctx.session.sessionId, ctx.cwd ?? ctx.workspaceInfo?.rootPath];
    api.registerRule({ id: "guard", content: async () => (primer ??= (await send("start", {})).context ?? "") });
  },
  hooks: {
    async beforeRun({ snapshot }) {
      const typed = snapshot.messages.at(-1)?.content.map((part) => part.text ?? "").join("\n");
      const prompt = typed?.replace(/^<user_input[^>]*>|<\/user_input>$/g, "");
      submitted = false;
      return added(await inTime(send("beforeRun", snapshot, { prompt })));
    },
    async beforeTool(call) {
      const { toolName, toolCallId } = call.toolCall;
      const ends = toolName === "submit_and_exit";
      // A call that guard is slow to judge is held, and gets that answer when it is repeated.
      const key = JSON.stringify([toolName, call.input]);
      const [event, payload] = ends ? [toolName, { text: call.input?.summary }] : ["beforeTool", callOf(call)];
      const answer = unanswered.get(key) ?? send(event, call.snapshot, payload);
      const reply = await inTime(answer);
      if (reply.late) unanswered.set(key, answer);
      else unanswered.delete(key);
      const reason = reply.late ? "guard is still checking this call. Repeat it unchanged." : (reply.deny ?? reply.send_back);
      submitted = ends && !reason;
      if (reason || ends) unreported.add(toolCallId);
      return reason ? { skip: true, reason } : added(reply);
    },
    async afterTool(call) {
      const { result } = call;
      if (unreported.delete(call.toolCall.toolCallId)) return;
      const failed = Boolean(result.isError) || listed(result.output).some((each) => each?.success === false);
      const reply = await inTime(send("afterTool", call.snapshot, { ...callOf(call), result, failed }));
      // Unchecked output may hold a secret.
      const output = reply.late ? "The tool ran, but guard could not check its output in time." : reply.response;
      return { ...added(reply), ...(output && { result: { ...result, output } }) };
    },
    async afterRun({ snapshot, result }) {
      if (result.status === "completed" && !submitted) await inTime(send("afterRun", snapshot, { text: result.outputText }));
    },
  },
};
