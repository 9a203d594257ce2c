// The mouse, pens and fingers.

/** GLFW's left, right and middle buttons are these bits of `PointerEvent.buttons`. */
const BUTTON_BITS = [1, 2, 4];
const TOUCH_PHASES = {pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 3};
/** By `WheelEvent.deltaMode`: pixels, lines or pages. */
const WHEEL_UNITS_PER_NOTCH = [100, 3, 1];
/** A pinch on a trackpad comes as a small turn of the wheel, with Ctrl. */
const PINCH_GAIN = 8;

/**
 * @param {HTMLCanvasElement} canvas @param {Viewer} viewer
 * @param {import('./loop.js').Loop} loop @param {import('./keyboard.js').Keyboard} keyboard
 */
export function listenToPointers(canvas, viewer, loop, keyboard) {
  let held = 0;

  /** @param {PointerEvent} event @returns {[number, number]} In pixels of the canvas. */
  const positionOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return [
      ((event.clientX - box.left) * canvas.width) / box.width,
      ((event.clientY - box.top) * canvas.height) / box.height,
    ];
  };

  const handleTouch = (event) => {
    const send = () => viewer.touch(event.pointerId, TOUCH_PHASES[event.type], ...positionOf(event));
    if (event.type === 'pointerup') return loop.postNow(send);
    loop.post(send);
  };

  // A second button comes as a move, so the buttons are compared at every event.
  const handleMouse = (event) =>
    loop.post(() => {
      if (event.type === 'pointerdown') canvas.setPointerCapture(event.pointerId);
      keyboard.followModifiers(event);
      if (event.type !== 'pointercancel') viewer.move(...positionOf(event));
      BUTTON_BITS.forEach((bit, button) => {
        if ((event.buttons ^ held) & bit) viewer.button(button, event.buttons & bit ? 1 : 0);
      });
      held = event.buttons;
    });

  const handle = (event) => (event.pointerType === 'touch' ? handleTouch(event) : handleMouse(event));
  for (const type of Object.keys(TOUCH_PHASES)) canvas.addEventListener(type, handle);
  canvas.addEventListener('pointerleave', (event) => {
    if (event.pointerType !== 'touch') loop.post(() => viewer.leave());
  });
  canvas.addEventListener(
    'wheel',
    (event) => {
      if (keyboard.isControlDown) return; // The browser zooms the page.
      event.preventDefault();
      const perUnit = (event.ctrlKey ? PINCH_GAIN : 1) / WHEEL_UNITS_PER_NOTCH[event.deltaMode];
      loop.post(() => viewer.scroll(-event.deltaX * perUnit, -event.deltaY * perUnit));
    },
    {passive: false},
  );
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  // A press would take the focus from the field that is being typed in. In a frame, the page must still get the focus.
  canvas.addEventListener('mousedown', (event) => {
    event.preventDefault();
    window.focus();
  });
}
