// Links as addresses. The demo is in the query. All else is in the fragment, which a browser never sends to the host.

/** @returns {{entries: LinkEntries, bundle: Uint8Array}} */
export function readLink() {
  const fields = new URLSearchParams(`${location.search.slice(1)}&${location.hash.slice(1)}`);
  const scene = fields.get('scene') ?? '';
  fields.delete('scene');
  try {
    const bytes = atob(scene.replaceAll('-', '+').replaceAll('_', '/'));
    return {entries: [...fields], bundle: Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))};
  } catch {
    throw new Error("The link's scene is damaged. Part of the link may have been lost.");
  }
}

/** @param {LinkEntries} entries @param {Uint8Array} bundle */
export function setAddress(entries, bundle = new Uint8Array()) {
  const fragment = new URLSearchParams(entries.filter(([name]) => name !== 'demo'));
  const base64 = btoa(Array.from(bundle, (byte) => String.fromCharCode(byte)).join(''));
  if (base64) fragment.set('scene', base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''));
  const address = new URL(location.href);
  address.search = new URLSearchParams(entries.filter(([name]) => name === 'demo')).toString();
  address.hash = fragment.toString().replaceAll('%2C', ',');
  history.replaceState(null, '', address);
}

/** @param {LinkEntries} entries @param {Uint8Array} bundle @returns {Promise<string>} What to tell the user. */
export async function shareLink(entries, bundle) {
  setAddress(entries, bundle);
  try {
    await navigator.clipboard.writeText(location.href);
    return 'The link is on the clipboard.';
  } catch {
    const place = window === top ? 'in the address bar' : "this frame's address";
    return `The link is ${place}. The browser kept it off the clipboard.`;
  }
}
