// Written by `guard install`, which will overwrite any edit. It only relays: guard decides.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { delimiter } from "node:path";

const HOOK = ["guard-hook"];
// Under `on_error: deny`, the event whose call is held if guard cannot answer.
const HOLDS = "no event";
let warned = false;

// Resolves to guard's reply: any of {deny, ask, context, notice, response, send_back}. A guard that
// cannot be run must not crash the agent, so this never rejects.
function guard(event, payload) {
  return new Promise((resolve) => {
    const fail = (error) => {
      const notice = `guard is not running (${error.code ?? error.signal ?? error.message}). Run: guard doctor`;
      resolve(event === HOLDS ? { deny: notice } : warned ? {} : { notice });
      warned = true;
    };
    const finish = (error, stdout) => {
      try {
        if (error) throw error;
        resolve(JSON.parse(stdout || "{}"));
        warned = false;
      } catch (failure) {
        fail(failure);
      }
    };
    try {
      const input = JSON.stringify({ ...payload, shim: 2 });
      const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}${homedir()}/.local/bin` };
      const options = { env, timeout: 14000, maxBuffer: Infinity, windowsHide: true };
      const child = execFile(HOOK[0], [...HOOK.slice(1), event], options, finish);
      child.stdin.on("error", () => {}).end(input);
    } catch (error) {
      fail(error);
    }
  });
}
