fn effect(uv: vec2f) -> vec4f {
  for (var i = 0; i < 2; i++) {}
  return sauce(uv);
}
