fn effect(uv: vec2f) -> vec4f {
  gw_turns = 0u;
  return vec4f();
}
