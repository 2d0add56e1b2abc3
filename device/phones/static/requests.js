// What is too large for the socket goes by plain requests, which carry this phone's token.

import { warn } from "./alerts.js";

// Posts the body, if there is one. Resolves to the response, or says what went wrong and resolves
// to null.
export async function request(path, body) {
  const options = { method: body ? "POST" : "GET", body, headers: { Authorization: localStorage.token } };
  const response = await fetch(path, options).catch(() => null);
  if (response?.ok) {
    warn("");
    return response;
  }
  warn(response ? await response.text() : "The table is out of reach.");
  return null;
}
