fn effect(uv: vec2f) -> vec4f {
  let a = 1.0
  return vec4f(a);
}
