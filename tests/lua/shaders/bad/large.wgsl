fn effect(uv: vec2f) -> vec4f {
  var list: array<f32, 100000>;
  return vec4f(list[0]);
}
