// Gives the commands, when they run under Node, the importer that a page would give the viewer.
Module.importer = {
  start(input) {
    const sendReply = (failed, reply) => Object.assign(this, {state: failed ? 2 : 1, reply});
    this.state = 3;
    try {
      require('./importer.js')({input, sendReply, allowSeconds() {}, printErr() {}});
    } catch {
      // The state already says that it crashed.
    }
  },
  end() {
    this.reply = null;
  },
};
