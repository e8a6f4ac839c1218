// The editor's host when `floorsight edit` serves the page. The static page has `web/page/host.js` in its place.

/** The reply, or null if the server has stopped. @param {string} action @param {object} fields @returns {Promise<any>} */
export async function send(action, fields) {
  const response = await fetch("request", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ [action]: fields }),
    keepalive: action === "stop",
  }).catch(() => null);
  // A server that was started again has another token, and does not know this page.
  return response && response.status !== 403 ? response.json() : null;
}
