fn effect(uv: vec2f) -> vec4f {
  let a = uv + vec3f(uv, 1.0);
  return vec4f(a, a);
}
