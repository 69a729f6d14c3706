fn thin(x: i32) { if x % 3 == 0 { discard; } }

fn effect(uv: vec2f) -> vec4f {
  let x = i32(uv.x * source_size().x);
  thin(x);
  for (var i = 0; i < x; i++) { if i == 10 { discard; } }
  return vec4f(f32(x) / 15.0, 0.0, 0.0, 1.0);
}
