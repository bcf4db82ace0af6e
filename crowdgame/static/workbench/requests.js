/** Post fields with the page's CSRF token. Rejects with the server's own words where it gave some. */
export async function post(address, fields, accept = "application/json") {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  const reply = await fetch(address, { method: "POST", body, headers: { Accept: accept }, keepalive: accept.endsWith("json") });
  if (reply.redirected) throw new Error("You are signed out. Reload the page to sign in.");
  if (reply.ok) return reply;
  const said = await reply.json().catch(() => ({}));
  throw new Error(said.detail ?? `The server answered ${reply.status}.`);
}
