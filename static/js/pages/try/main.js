/** A page of a try. Once its student has left, the server's page says so. */

import { watchSignIn } from "../../components/classes/sign-in-watch.js";

watchSignIn(async () => (await fetch(location.pathname, { method: "HEAD" })).status === 403);
