fn effect(uv: vec2f) -> vec4f {
  var turns = 0.0;
  loop {
    if turns > uv.x * 16.0 { return vec4f(turns * 8.0 / 255.0, 0.0, 0.0, 1.0); }
    turns += 1.0;
  }
}
