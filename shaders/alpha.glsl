// A patch's texture and opacity. With ALPHA, a fragment whose alpha is outside a range is discarded.
uniform sampler2D uColorMap;  // with premultiplied alpha
uniform int uTextured;
uniform int uInside;  // 1 on the broken faces of a piece
uniform vec4 uMaterialColor;
uniform vec2 uAlphaRange;

in vec2 vUv;
flat in vec4 vInstanceColor;

// A broken face has the texture's mean, from its last mipmap.
vec4 materialColor() {
    vec4 texel = vec4(1.0);
    if (uTextured == 1) {
        texel = uInside == 1 ? textureLod(uColorMap, vec2(0.5), 99.0) : texture(uColorMap, vec2(vUv.x, 1.0 - vUv.y));
        texel.rgb /= max(texel.a, 1e-3);
        if (uInside == 1) texel.a = 1.0;
    }
    vec4 color = uMaterialColor * texel;
    color.a = max(color.a, vInstanceColor.a);
#ifdef ALPHA
    if (color.a < uAlphaRange.x || color.a >= uAlphaRange.y) discard;
#endif
    return color;
}
