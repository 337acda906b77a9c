# The example Worker twice, enforcing and report-only, in front of a second service as its origin.
using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [
    (name = "enforcing", worker = (
      modules = .modules, compatibilityDate = "2026-04-01", globalOutbound = "origin",
      bindings = [(name = "REPORT_ONLY", text = "false")],
    )),
    (name = "reporting", worker = (
      modules = .modules, compatibilityDate = "2026-04-01", globalOutbound = "origin",
      bindings = [(name = "REPORT_ONLY", text = "true")],
    )),
    (name = "origin", worker = (
      modules = [(name = "origin.js", esModule = embed "origin.js")],
      compatibilityDate = "2026-04-01",
    )),
    (name = "internet", network = (allow = [])),
  ],
  sockets = [
    (name = "enforcing", address = "127.0.0.1:0", http = (), service = "enforcing"),
    (name = "reporting", address = "127.0.0.1:0", http = (), service = "reporting"),
  ],
);

const modules :List(Workerd.Worker.Module) = [
  (name = "index.js", esModule = embed "../../examples/worker/build/index.js"),
  (name = "index_bg.wasm", wasm = embed "../../examples/worker/build/index_bg.wasm"),
];
