// Says why the page cannot work here, where it would otherwise stay blank. This is no module, and
// keeps to what every browser has.

(function () {
  function giveUp(paragraphs) {
    document.body.className = "given-up";
    document.body.textContent = "";
    paragraphs.forEach(function (text) {
      document.body.appendChild(document.createElement("p")).textContent = text;
    });
  }

  // This is the newest thing that the page uses.
  if (!Array.prototype.flat) {
    return giveUp([
      "This browser is too old for the Schnapp page. It needs Chromium 70 or Safari 12 (iOS 12). Update it, or use another device.",
      "Dieser Browser ist zu alt für die Schnapp-Seite. Sie braucht Chromium 70 oder Safari 12 (iOS 12). Aktualisiere ihn, oder nimm ein anderes Gerät."
    ]);
  }

  // A proxy may hide its own name from the server, which then hands out this page but refuses its
  // WebSocket. A browser does not tell why, so this asks in a way that gets the reason.
  fetch("guard.js", { headers: { "Page-Origin": location.origin } }).then(function (answer) {
    if (answer.status === 403) answer.text().then(function (text) { giveUp(text.split("\n\n")); });
  }, function () {});
})();
