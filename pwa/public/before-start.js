// Every browser can read this script, even one that cannot read the app's.
if (!''.isWellFormed || !window.CompressionStream || !CSS.supports('selector(:has(a))'))
  document.documentElement.className = 'too-old';
// Opening IndexedDB's files is slow after a restart. Asking now lets the browser do it while the app's code loads.
else if (indexedDB.databases) indexedDB.databases().catch(function () {});
