/** Customer pages. The server renders them, and no cache ever holds one. */
export const PUBLIC_PAGE = /^\/(v|verify|o|coas)(\/|$)|^\/(verification|coa-lookup|verify-batch)\/?$/i;

/** Addresses that only the server can answer. */
export const SERVER_ONLY = /^\/(api|files)\/|^\/healthz$/i;

/** The screens of the tablet app. */
export const APP_SCREEN =
  /^\/(peptides(\/from-store)?|batches(\/[^/]+)?|inventory(\/count)?|order-entry|coa-tracking|woo-orders|settings(\/[^/]+)?)?\/?$/i;

/** The script of the search pages. Its name is fixed, so that the server needs nothing from the build to link to it. */
export const PUBLIC_SCRIPT = '/public-site.js';
