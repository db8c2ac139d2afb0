import { Corkboard } from "corkboard-client";
import { createContext, useContext } from "react";

export const anonymous = new Corkboard({ baseUrl: location.origin });

/** The local server gives a token to anyone. In your app, return the signed-in user's token. */
function signedIn(sub: string, groups: string[] = []): Corkboard {
  let token: string | undefined;
  return new Corkboard({
    baseUrl: location.origin,
    token: async () => {
      token ??= await fetch("/dev/token", { method: "POST", body: JSON.stringify({ sub, groups }) })
        .then((response) => response.json())
        .then((body) => body.token);
      return token ?? "";
    },
  });
}

export const demoUsers = new Map([
  ["owner", signedIn("owner")],
  ["editor", signedIn("editor")],
  ["viewer", signedIn("viewer", ["ops"])],
]);

export const ApiContext = createContext(anonymous);

export const useApi = () => useContext(ApiContext);
