// An Emscripten library that runs the work of ui/background.hpp between the page's frames.
//
// With JavaScript Promise Integration (JSPI), a task pauses where it calls `yieldToHost`. JSPI keeps the WebAssembly stack,
// but not the one in linear memory, so each task has its own of those. Without JSPI, a task runs to its end.
addToLibrary({
  $tasks: {
    STACK_BYTES: 8 << 20,
    // A task runs for as long as the page last did, within these limits.
    MIN_SLICE_MS: 25,
    MAX_SLICE_MS: 100,
    slice: 0,
    IMPORTER_POLL_MS: 20,
    pageStack: 0,
    resumedAt: null, // Null unless a task that can pause is running.
  },

  // A timer would be slowed in a hidden tab.
  $afterPendingEvents: () =>
    new Promise((resolve) => {
      const {port1, port2} = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve();
      };
      port2.postMessage(null);
    }),

  $runTask__deps: ['$tasks', '$afterPendingEvents', '$stackSave', '$stackRestore', '$wasmTable', 'malloc', 'free'],
  $runTask: async (run, task) => {
    await afterPendingEvents();
    const stack = WebAssembly.promising ? _malloc(tasks.STACK_BYTES) : 0;
    if (!stack) return wasmTable.get(run)(task);
    tasks.pageStack = stackSave();
    stackRestore((stack + tasks.STACK_BYTES) & -16);
    tasks.resumedAt = performance.now();
    await WebAssembly.promising(wasmTable.get(run))(task);
    tasks.resumedAt = null;
    stackRestore(tasks.pageStack);
    _free(stack);
  },

  startTask__deps: ['$runTask'],
  startTask: (run, task) => Module['page'].watchTask(runTask(run, task)),

  isTaskDueToPause__deps: ['$tasks'],
  isTaskDueToPause: () =>
    tasks.resumedAt !== null &&
    (Module['importer'].isRunning || performance.now() - tasks.resumedAt > Math.max(tasks.slice, tasks.MIN_SLICE_MS)),

  $pause__deps: ['$tasks', '$afterPendingEvents', '$stackSave', '$stackRestore'],
  $pause: async () => {
    const own = stackSave();
    const pausedAt = performance.now();
    tasks.resumedAt = null;
    stackRestore(tasks.pageStack);
    if (Module['importer'].isRunning) await new Promise((resolve) => setTimeout(resolve, tasks.IMPORTER_POLL_MS));
    await afterPendingEvents();
    stackRestore(own);
    tasks.resumedAt = performance.now();
    tasks.slice = Math.min(tasks.resumedAt - pausedAt, tasks.MAX_SLICE_MS);
  },

  pauseTask__deps: ['$pause'],
  pauseTask: '=WebAssembly.Suspending ? new WebAssembly.Suspending(pause) : () => {}',

  $canPauseTask__deps: ['$tasks'],
  $canPauseTask: () => tasks.resumedAt !== null,
});
