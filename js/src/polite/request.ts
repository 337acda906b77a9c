// Reads the arguments of a call as `fetch` does, even if they come from another client, such as undici.

import type { Url } from "../url.js";

export interface Call {
  /** All that the arguments say, as this platform's Request. */
  readonly request: Request;
  /** What is left of `init`: the options that only some platforms have, such as `dispatcher` and `cf`. */
  readonly extras: object;
  /**
   * If the caller gave a Request, a copy to pass on. Nothing can read a Request's own dispatcher, so only
   * such a copy has it.
   */
  readonly original: Request | undefined;
}

export function readCall(input: Url, init: RequestInit | null | undefined): Call {
  const options = withOwnForm(
    isRequest(init) && !(init instanceof Request) ? fieldsOf(init) : init,
  );
  const extras = isRequest(init) ? {} : { ...init };
  if (!isRequest(input))
    return { request: new Request(input, options), extras, original: undefined };

  let original: Request;
  let request: Request;
  if ((input as object) instanceof Request) {
    original = request = new Request(input, options);
  } else {
    original = new (input.constructor as typeof Request)(input);
    request = new Request(new Request(original.url, fieldsOf(original)), options);
  }
  // A client that does not know this class of Request reads it as a string, and finds the rest in `init`.
  Object.defineProperty(original, "toString", { value: () => request.url });
  return { request, extras, original };
}

/** Each client has a class of its own, so this goes by shape. */
export function isRequest(value: unknown): value is Request {
  const { url, clone } = Object(value);
  return typeof url === "string" && typeof clone === "function";
}

/** The settings of a request that are the same for each hop of a redirect. */
export function policiesOf(request: Request): object {
  const { signal, cache, credentials, keepalive, mode, referrer, referrerPolicy } = request;
  return { signal, cache, credentials, keepalive, mode, referrer, referrerPolicy };
}

function fieldsOf(request: Request): RequestInit {
  const { method, body, redirect, integrity } = request;
  const headers = [...request.headers];
  return {
    ...policiesOf(request),
    method,
    headers,
    body,
    redirect,
    integrity,
    duplex: "half",
  } as RequestInit;
}

/** A Request would send another client's FormData as the text `[object FormData]`. */
function withOwnForm(init: RequestInit | null | undefined): RequestInit | undefined {
  const body: unknown = init?.body;
  if (Object(body)[Symbol.toStringTag] !== "FormData" || body instanceof FormData)
    return init ?? undefined;
  const form = new FormData();
  for (const [name, value] of body as Iterable<[string, string | Blob]>) form.append(name, value);
  return { ...init, body: form };
}
