/** A part that the server is known to have rendered. */
export function byId<Part extends HTMLElement = HTMLElement>(id: string): Part {
  return document.getElementById(id) as Part;
}
