// Calls to the server. If it wants a token, that is asked for once and kept.

const dialog = document.querySelector("#token");
let asking = null;

function askForToken(rejected) {
  asking ??= new Promise((resolve, reject) => {
    const input = dialog.querySelector("input");
    dialog.querySelector(".error").hidden = !rejected;
    dialog.onclose = () => {
      const token = input.value.trim();
      [asking, input.value] = [null, ""];
      if (token) resolve(localStorage.setItem("lexdb-token", token));
      else reject(new Error("This server needs its token. Reload the page to enter it."));
    };
    dialog.showModal();
  });
  return asking;
}

async function call(path, options = {}) {
  const token = localStorage.getItem("lexdb-token");
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`v1/${path}`, { ...options, headers }).catch(() => {
    throw new Error("The server does not answer. Check that lexdb serve is still running.");
  });
  if (response.status === 401) {
    if (token === localStorage.getItem("lexdb-token")) await askForToken(Boolean(token));
    return call(path, options);
  }
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new Error(failure.detail ?? `The server answered ${response.status} ${response.statusText}.`);
}

export function query(parameters) {
  return new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== ""));
}

export const get = async (path, parameters = {}) => (await call(`${path}?${query(parameters)}`)).json();

export function post(path, body) {
  return call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}
