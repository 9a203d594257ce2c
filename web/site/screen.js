// Keeps the canvas at one pixel for each of the screen's.

export class Screen {
  pixelRatio = 1;
  /** Must draw again at once, since a new size clears the canvas. */
  onResize = () => {};
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#resize();
    const observer = new ResizeObserver(([entry]) => this.#resize(entry.devicePixelContentBoxSize?.[0]));
    const knowsDevicePixels = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    observer.observe(canvas, {box: knowsDevicePixels ? 'device-pixel-content-box' : 'content-box'});
    this.#watchRatio();
    // A phone's keyboard covers the page without resizing it.
    visualViewport.addEventListener('resize', () => {
      const isCovered = visualViewport.scale === 1 && visualViewport.height < innerHeight - 1;
      canvas.style.height = isCovered ? `${visualViewport.height}px` : '';
    });
  }

  /** Call once the canvas has its context. */
  useContext() {
    // Flat shading by a triangle's last vertex is slow on Direct3D and Metal. Sinew's flat values are the same at all.
    const provoking = this.#canvas.getContext('webgl2').getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  }

  #watchRatio() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      'change',
      () => {
        this.#resize();
        this.#watchRatio();
      },
      {once: true},
    );
  }

  /** @param {ResizeObserverSize} [exact] In device pixels. It only settles the rounding. */
  #resize(exact) {
    const box = this.#canvas.getBoundingClientRect();
    const pixels = (length, given) => {
      const scaled = length * devicePixelRatio;
      return Math.abs(given - scaled) < 2 ? given : Math.round(scaled);
    };
    const width = pixels(box.width, exact?.inlineSize);
    const height = pixels(box.height, exact?.blockSize);
    if (width === this.#canvas.width && height === this.#canvas.height && this.pixelRatio === devicePixelRatio) return;
    Object.assign(this.#canvas, {width, height});
    this.pixelRatio = devicePixelRatio;
    this.onResize();
  }
}
