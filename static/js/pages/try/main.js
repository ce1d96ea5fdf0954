/** On a shared tablet the student may have left in another tab. The server's page then says so. */

document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  const reply = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  if (reply?.status === 403) location.reload();
});
