struct Params { form: i32 }

fn spin() -> bool {
  while true {}
  return true;
}

// Red and green count the turns.
fn effect(uv: vec2f, p: Params) -> vec4f {
  var turns = 0;
  switch p.form {
    case 0: { loop { turns++; } }
    case 1: { for (;;) { turns++; continue; } }
    case 2: { while uv.x > 0.0 { loop { turns++; } } }
    case 3: { loop { continuing { turns++; break if uv.x < 0.0; } } }
    default: { while spin() { turns++; } }
  }
  return vec4f(vec3f(f32(turns / 64), f32(turns % 64), 1.0) * 4.0 / 255.0, 1.0);
}
