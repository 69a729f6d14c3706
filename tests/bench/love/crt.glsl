// runtime/src/assets/shader/built_in/crt.wgsl, with its defaults as constants, for an opaque scene.
// main.lua defines SIZE.
const float CURVE = 0.06, LINES = 0.3, FRINGE = 0.35, VIGNETTE = 0.35;

vec3 between_rows(Image scene, vec2 place) {
  float top = floor(place.y - 0.5) + 0.5;
  vec3 above = Texel(scene, vec2(place.x, top) / SIZE).rgb;
  return mix(above, Texel(scene, vec2(place.x, top + 1.0) / SIZE).rgb, place.y - top);
}

vec4 effect(vec4 tint, Image scene, vec2 uv, vec2 pixel) {
  // Not `uv`, which rounds differently: red and blue jump where `column` does.
  vec2 even = pixel / SIZE * 2.0 - 1.0;
  vec2 bent = even * (1.0 + even.yx * even.yx * CURVE);
  vec2 place = (bent * 0.5 + 0.5) * SIZE;
  float column = floor(place.x - 0.5) + 0.5;
  vec3 left = between_rows(scene, vec2(column, place.y));
  vec3 right = between_rows(scene, vec2(column + 1.0, place.y));
  vec3 c = mix(left, right, clamp(place.x - column + vec3(-FRINGE, 0.0, FRINGE), 0.0, 1.0));
  float line = 1.0 + LINES * (0.5 * sin(pixel.y * radians(180.0)) - 0.15);
  float shade = 1.0 - VIGNETTE * 0.25 * dot(bent, bent) * dot(even, even);
  return vec4(c * line * shade, 1.0);
}
