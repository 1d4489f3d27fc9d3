// Every browser can read this script, even one that cannot read the app's.
if (!''.isWellFormed || !window.CompressionStream || !CSS.supports('selector(:has(a))'))
  window.addEventListener('load', function () {
    document.body.innerHTML =
      '<main style="max-width: 32em; margin: 15vh auto; padding: 0 16px; font: 18px/1.5 sans-serif">' +
      '<h1>This browser is too old</h1>' +
      '<p>Batch Tracker needs iPadOS or Safari 16.4, Chrome or Edge 111, or Firefox 121, or a later one. ' +
      'Update this device. Any work that is saved on it is kept.</p></main>';
  });
// Opening IndexedDB's files is slow after a restart. Asking now lets the browser do it while the app's code loads.
else if (indexedDB.databases) indexedDB.databases().catch(function () {});
