// Calls to the server. If it wants a token, that is asked for, and kept once the server has accepted it.

const KEY = "lexdb-token";
const dialog = document.querySelector("#token");
const input = dialog.querySelector("input");
let token = localStorage.getItem(KEY)?.match(/^[!-~]+$/)?.[0];
let asking = null;

function askForToken(rejected) {
  asking ??= new Promise((resolve, reject) => {
    dialog.querySelector(".error").hidden = !rejected;
    dialog.returnValue = "";
    dialog.onclose = () => {
      token = dialog.returnValue ? input.value.trim() : undefined;
      [asking, input.value] = [null, ""];
      if (token) resolve();
      else reject(Object.assign(new Error("This server needs its token."), { retry: "Enter the token" }));
    };
    dialog.showModal();
  });
  return asking;
}

/** An error that may pass has `retry`, the text of a button. */
async function call(path, options) {
  const sent = token;
  const headers = { ...options.headers, ...(sent && { Authorization: `Bearer ${sent}` }) };
  const response = await fetch(`v1/${path}`, { ...options, headers }).catch((error) => {
    if (options.signal?.aborted) throw error;
    const message = "The server does not answer. Check that lexdb serve is still running.";
    throw Object.assign(new Error(message), { retry: "Try again" });
  });
  if (response.status === 401 && !options.quiet) {
    localStorage.removeItem(KEY);
    if (sent === token) await askForToken(Boolean(sent));
    return call(path, options);
  }
  if (sent && response.status !== 401) localStorage.setItem(KEY, sent);
  if (response.ok) return response;
  const { status, statusText } = response;
  const { detail = `The server answered ${status} ${statusText}.` } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail), { status, retry: status > 500 && "Try again" });
}

export function query(parameters) {
  return new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== ""));
}

export const get = async (path, parameters = {}, options = {}) => (await call(`${path}?${query(parameters)}`, options)).json();

export function post(path, body, signal) {
  return call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
}
