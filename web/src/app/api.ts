/** Talking to the server. Every path is relative, and so carries the token that the page's own address has. */

import type { Trouble } from "./types";

export const GONE: Trouble = {
  cause: "the studio has stopped",
  fix: "All that was saved is in your game file. Run fairfight studio again, and open the link that it prints.",
};

export class Refusal extends Error {
  constructor(readonly trouble: Trouble) {
    super(trouble.cause);
  }
}

export function troubleOf(error: unknown): Trouble {
  return error instanceof Refusal ? error.trouble : GONE;
}

function checked<Reply>(reply: Reply & { trouble?: Trouble }): Reply {
  if (reply?.trouble) throw new Refusal(reply.trouble);
  return reply;
}

function post(route: string, request: object, options: RequestInit): Promise<Response> {
  return fetch(`api/${route}`, { method: "POST", body: JSON.stringify(request), ...options });
}

export async function call<Reply>(route: string, request: object = {}, options: RequestInit = {}): Promise<Reply> {
  return checked(await (await post(route, request, options)).json());
}

/** Line by line. Aborting it stops the server's work. */
export async function* listen<News>(route: string, request: object, signal: AbortSignal): AsyncGenerator<News> {
  const response = await post(route, request, { signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read; (read = await reader?.read()) && !read.done;) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (!signal.aborted) yield checked(JSON.parse(line));
  }
  if (rest) checked(JSON.parse(rest));
}
