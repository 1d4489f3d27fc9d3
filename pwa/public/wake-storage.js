// Opening IndexedDB's files is slow after a restart. Asking now lets the browser do it while the app's code loads.
indexedDB.databases().catch(() => {});
