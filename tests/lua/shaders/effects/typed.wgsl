struct Spot { at: vec2f, is_on: bool }
struct Params {
  float: f32, signed: i32, unsigned: u32, truth: bool, pair: vec2i, rgb: vec3f, rgba: vec4f,
  matrix: mat2x3f, list: array<f32, 3>, spots: array<Spot, 2>, truths: vec2<bool>,
}
const defaults = Params(
  1.5, -2, 3u, true, vec2i(4, 5), vec3f(0.25), vec4f(), mat2x3f(1, 2, 3, 4, 5, 6), array(7, 8, 9),
  array(Spot(), Spot(vec2f(10, 11), true)), vec2(false, true),
);

// Each column shows one number, in tens of grey.
fn effect(uv: vec2f, p: Params) -> vec4f {
  let numbers = array(
    p.float, f32(-p.signed), f32(p.unsigned % 16u), f32(p.truth), f32(p.pair.y), p.rgb.g * 20.0, p.rgba.a * 20.0,
    p.matrix[1].x, p.list[2], p.spots[1].at.y, f32(p.spots[1].is_on), f32(p.truths.y),
  );
  return vec4f(vec3f(numbers[i32(uv.x * 12.0)] * 10.0 / 255.0), 1.0);
}
