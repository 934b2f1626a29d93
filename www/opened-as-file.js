// The default page's own script. It is a classic one, because browsers refuse to load modules from
// file: addresses, and because it must run before the parser goes on.

if (location.protocol === "file:") {
  document.querySelector("patch-find")?.remove();
  document.getElementById("opened-as-file")?.removeAttribute("hidden");
}

// The inline script that follows is for when this one is not found. Out of the document it neither
// runs nor is reported as a breach of a Content-Security-Policy.
document.getElementById("without-slash")?.remove();
