// Every browser can read this script, even one that cannot read the app's.
if (!''.isWellFormed || !window.CompressionStream || !CSS.supports('selector(:has(a))'))
  window.addEventListener('load', function () {
    // The app may start all the same, so its elements stay in the page, out of sight.
    const notice =
      '<style>body > :not(#too-old) { display: none !important }</style>' +
      '<main id="too-old" style="max-width: 32em; margin: 15vh auto; padding: 0 16px; font: 18px/1.5 sans-serif">' +
      '<h1>This browser is too old</h1>' +
      '<p>Batch Tracker needs iPadOS or Safari 16.4, Chrome or Edge 111, or Firefox 121, or a later one. ' +
      'Update this device. Any work that is saved on it is kept.</p></main>';
    document.body.insertAdjacentHTML('afterbegin', notice);
  });
else {
  // After a restart, both opening IndexedDB's files and the first use of Intl are slow. They overlap the app's loading.
  if (indexedDB.databases) indexedDB.databases().catch(function () {});
  new Intl.DateTimeFormat('en-US', { timeZone: 'UTC' }).format();
}
