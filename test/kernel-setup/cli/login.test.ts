import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { startLab } from "../../support/lab";
import { CLI, folderWith } from "../../support/machine";

const PASSWORD = `sha1:salt:${createHash("sha1").update("secretsalt").digest("hex")}`;

const SETTINGS = {
  "no token, wherever that can be said": {
    "jupyter_config.py": 'c.IdentityProvider.token = ""',
    "jupyter_server_config.py": 'c.IdentityProvider.token = ""\nc.PasswordIdentityProvider.token = ""',
    "jupyter_lab_config.py": 'c.IdentityProvider.token = ""\nc.ServerApp.token = ""\nc.LabApp.token = ""',
    "jupyter_notebook_config.py": 'c.NotebookApp.token = ""\nc.NotebookApp.password = ""',
  },
  "another token, a password, and a server for the whole network": {
    "jupyter_server_config.json": JSON.stringify({ IdentityProvider: { hashed_password: PASSWORD } }),
    "jupyter_lab_config.py": `c.IdentityProvider.token = "secret"
c.ServerApp.IdentityProvider.token = "secret"
c.PasswordIdentityProvider.password_required = True
c.ServerApp.identity_provider_class = "jupyter_server.auth.identity.PasswordIdentityProvider"
c.ServerApp.ip = "0.0.0.0"
c.ServerApp.base_url = "/mine/"
c.ServerApp.allow_origin = "*"
c.ServerApp.certfile = "missing.pem"`,
  },
};

test.for(Object.keys(SETTINGS))(
  "with %s in the user's settings, only our token gets in",
  async (name, context) => {
    const { url, stop } = await startLab(context, folderWith(), CLI, {
      JUPYTER_CONFIG_DIR: folderWith(SETTINGS[name]),
    });
    const at = (path) => new URL(path, url.href);
    const status = async (path, options) =>
      (await fetch(at(path), { redirect: "manual", ...options })).status;
    const page = await fetch(url, { redirect: "manual" });
    expect([url.hostname, page.status, page.headers.get("access-control-allow-origin")]).toEqual([
      "127.0.0.1",
      200,
      "",
    ]);
    expect(await status(`api/contents${url.search}`)).toBe(200);
    expect([await status("api/contents"), await status("api/contents?token=secret")]).toEqual([403, 403]);
    const form = {
      body: new URLSearchParams({ _xsrf: "x", password: "secret" }),
      headers: { cookie: "_xsrf=x" },
    };
    expect(await status("login", { method: "POST", ...form })).toBe(401);
    await stop();
  },
);
