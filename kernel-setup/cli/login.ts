// The user's Jupyter settings still apply to our server, except for those that say who gets in and how.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** The command line wins over every file of settings. */
export const LOGIN_FLAGS = [
  "--ServerApp.ip=127.0.0.1",
  // This provider knows no password, and never lets a stranger in.
  "--ServerApp.identity_provider_class=jupyter_server.auth.identity.IdentityProvider",
  "--ServerApp.authorizer_class=jupyter_server.auth.authorizer.AllowAllAuthorizer",
  // With any of these, another site could ride on the browser's cookie.
  "--ServerApp.allow_origin=",
  "--ServerApp.allow_origin_pat=",
  "--ServerApp.disable_check_xsrf=False",
  // A socket or a certificate that was set up for another address would not serve ours.
  ...["sock", "certfile", "keyfile", "client_ca"].map((name) => `--ServerApp.${name}=`),
];

/**
 * Other users can read a command line, so the token goes in a file. There it stands inside ServerApp, where
 * it wins over a plain `c.IdentityProvider.token` from any file.
 */
export function writeToken(configFolder: string, token: string): void {
  const settings = { ServerApp: { IdentityProvider: { token } } };
  writeFileSync(join(configFolder, "jupyter_server_config.json"), JSON.stringify(settings));
}
