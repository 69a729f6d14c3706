fn effect(uv: vec2f) -> vec4f {
  let a = uv.x;
  return vec3f(a);
}
