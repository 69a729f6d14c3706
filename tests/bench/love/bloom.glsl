// runtime/src/assets/shader/built_in/bloom.wgsl, with its defaults as constants, for an opaque scene.
// main.lua defines SIZE.
const float THRESHOLD = 0.6, STRENGTH = 1.6, RADIUS = 7.0, TAPS = 24.0;

vec3 glow_of(Image scene, vec2 uv, float tap) {
  float angle = tap * 2.39996;
  vec2 reach = floor(vec2(cos(angle), sin(angle)) * pow((tap + 0.5) / TAPS, 0.7) * RADIUS + 0.5);
  vec3 near = Texel(scene, uv + reach / SIZE).rgb;
  return near * max(max(max(near.r, near.g), near.b) - THRESHOLD, 0.0);
}

// Written out, since a loop can take llvmpipe three times as long.
#define TWO(tap) glow_of(scene, uv, tap) + glow_of(scene, uv, tap + 1.0)
#define EIGHT(tap) TWO(tap) + TWO(tap + 2.0) + TWO(tap + 4.0) + TWO(tap + 6.0)

vec4 effect(vec4 tint, Image scene, vec2 uv, vec2 pixel) {
  vec3 glow = min((EIGHT(0.0) + EIGHT(8.0) + EIGHT(16.0)) * STRENGTH / TAPS, 1.0);
  return vec4(mix(glow, vec3(1.0), Texel(scene, uv).rgb), 1.0);
}
