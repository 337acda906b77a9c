"""Runs the example Worker in workerd and drives it over HTTP. Usage: test.py WORKERD"""

import http.client
import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
EXAMPLE = HERE / "../../examples/worker"
BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:156.0) Gecko/20100101 Firefox/156.0"
GPTBOT = "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2)"
BINGBOT = "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)"
GOOGLE_IMAGES = "Googlebot-Image/1.0"


def ask(port, path, agent, body=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request("POST" if body else "GET", path, body, {"User-Agent": agent} if agent else {})
    response = connection.getresponse()
    return response.status, response.read().decode(), response.headers


def check(enforcing, reporting):
    status, text, headers = ask(enforcing, "/robots.txt", GPTBOT)
    assert (status, headers["Content-Type"]) == (200, "text/plain; charset=utf-8")
    assert text == "\n".join((EXAMPLE / name).read_text() for name in ["ai.txt", "robots.txt"])

    for path, agent, expected in [
        ("/", GPTBOT, 403),
        ("/cart/7", BINGBOT, 403),
        ("/shop/../%63art", BINGBOT, 403),
        ("/shop?page=2&sort=new", BINGBOT, 403),
        ("/shop?page=2&sort=new", GOOGLE_IMAGES, 200),
        ("/cart", GOOGLE_IMAGES, 403),
        ("/shop", BINGBOT, 200),
        ("/cart", BROWSER, 200),
        ("/cart", None, 200),
        ("/moved", BROWSER, 301),
    ]:
        status, text, _ = ask(enforcing, path, agent)
        assert (status, text == f"GET {path} ") == (expected, expected == 200), (path, agent, text)

    _, text, headers = ask(enforcing, "/cart", BROWSER, "item=7")
    assert (text, headers.get_all("Set-Cookie")) == ("POST /cart item=7", ["a=1", "b=2"])
    assert headers["Content-Signal"] == "search=yes, ai-train=no"
    assert ask(enforcing, "/", GOOGLE_IMAGES)[2]["Content-Signal"] == "search=yes"
    assert ask(reporting, "/news", GPTBOT)[:2] == (200, "GET /news ")


def main(workerd):
    reader, writer = os.pipe()
    command = [workerd, "serve", HERE / "config.capnp", f"--control-fd={writer}"]
    server = subprocess.Popen(
        command, pass_fds=[writer], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    os.close(writer)
    try:
        with open(reader) as control:
            events = [json.loads(control.readline()) for _ in range(2)]
        check(**{event["socket"]: event["port"] for event in events})
    finally:
        server.terminate()
        log = server.communicate()[0]
        print(log, end="")
    assert "refused GPTBot at /: ai.txt:5: Disallow: /" in log
    assert "refused bingbot at /shop: robots.txt:4: Disallow: /*?*sort=" in log
    assert "would refuse GPTBot at /news: ai.txt:5: Disallow: /" in log
    print("the Worker answered as expected")


if __name__ == "__main__":
    main(sys.argv[1])
