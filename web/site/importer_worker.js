// One import, off the page's thread. importer_host.js starts and ends it.
importScripts('importer.js');

onmessage = ({data: {wasmBinary, input}}) => {
  const sendReply = (failed, reply) => postMessage({failed, reply}, [reply.buffer]);
  const allowSeconds = (seconds) => postMessage({seconds});
  try {
    runImporter({wasmBinary, input, sendReply, allowSeconds, printErr() {}});
  } catch {
    postMessage({crashed: true});
  }
};
