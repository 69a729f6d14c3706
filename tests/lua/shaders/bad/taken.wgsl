struct Params { name: f32 }
fn effect(uv: vec2f, p: Params) -> vec4f { return vec4f(); }
