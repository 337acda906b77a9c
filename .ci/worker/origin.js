// Says what it was asked, so that the test can see what got through.
export default {
  async fetch(request) {
    const { pathname, search } = new URL(request.url);
    if (pathname === "/moved") {
      return new Response(null, { status: 301, headers: { Location: "/new" } });
    }
    const headers = [["Set-Cookie", "a=1"], ["Set-Cookie", "b=2"]];
    return new Response(`${request.method} ${pathname}${search} ${await request.text()}`, { headers });
  },
};
